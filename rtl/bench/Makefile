# `make` runs the bench, and fails if any score or prediction differs.
RTL := $(wildcard rtl/*.sv)

.PHONY: test lint synth clean

test: bench
	./bench

# Verilator cannot build where a path has a space, so it builds in a temporary folder.
bench: bench.sv design.svh $(RTL)
	work=$$(mktemp -d) && trap 'rm -rf "$$work"' EXIT && \
	verilator --binary -j 2 --unroll-stmts 200 -MAKEFLAGS "OPT_FAST=-O1 OPT_GLOBAL=-O0" --Mdir "$$work" \
	  --top-module bench bench.sv $(RTL) >build.log && cp "$$work/Vbench" $@

lint:
	verilator --lint-only -Wall --top-module hdsim_top $(RTL)

synth:
	yosys -q -p 'read_verilog -defer -sv $(RTL); synth -flatten -top hdsim_top; select -assert-none t:*DLATCH*; write_verilog -noattr netlist.v'

clean:
	rm -f bench build.log netlist.v

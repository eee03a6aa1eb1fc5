# A technology, by hdsim characterize.
# The DDR3, Razor's factors, sleep and the law of temperature are those of fdx22.
technology: fdx22

nominal_v: {value: 1.8, source: "sky130_fd_sc_hd__tt_025C_1v80"}
temperature_c: {value: 25, source: "sky130_fd_sc_hd__tt_025C_1v80"}
prices.reference_c: {value: 25, source: "sky130_fd_sc_hd__tt_025C_1v80"}
area.latch_um2: {value: 15.01, source: "sky130_fd_sc_hd__tt_025C_1v80"}

prices.add_pj: {value: 0.02106, source: "units in sky130_fd_sc_hd__tt_025C_1v80"}
prices.compare_pj: {value: 0.02496, source: "units in sky130_fd_sc_hd__tt_025C_1v80"}
prices.multiply_pj: {value: 0.04439, source: "units in sky130_fd_sc_hd__tt_025C_1v80"}
prices.gate_pj: {value: 0.01365, source: "units in sky130_fd_sc_hd__tt_025C_1v80"}
prices.popcount_pj: {value: 0.04472, source: "units in sky130_fd_sc_hd__tt_025C_1v80"}
prices.select_pj: {value: 0.02298, source: "units in sky130_fd_sc_hd__tt_025C_1v80"}
prices.mask_pj: {value: 0.006053, source: "units in sky130_fd_sc_hd__tt_025C_1v80"}
prices.negate_pj: {value: 0.02384, source: "units in sky130_fd_sc_hd__tt_025C_1v80"}
prices.flip_flop_pj: {value: 0.05998, source: "units in sky130_fd_sc_hd__tt_025C_1v80"}
prices.flip_flop_input_pj: {value: 0.002596, source: "units in sky130_fd_sc_hd__tt_025C_1v80"}
prices.clock_pj: {value: 0.04865, source: "units in sky130_fd_sc_hd__tt_025C_1v80"}
prices.glitch: {value: 0.6386, source: "units in sky130_fd_sc_hd__tt_025C_1v80"}
prices.logic_leakage_w_per_mm2: {value: 4.229e-07, source: "units in sky130_fd_sc_hd__tt_025C_1v80"}
area.add_um2: {value: 19.6, source: "units in sky130_fd_sc_hd__tt_025C_1v80"}
area.compare_um2: {value: 19.17, source: "units in sky130_fd_sc_hd__tt_025C_1v80"}
area.multiply_um2: {value: 25.86, source: "units in sky130_fd_sc_hd__tt_025C_1v80"}
area.gate_um2: {value: 8.758, source: "units in sky130_fd_sc_hd__tt_025C_1v80"}
area.popcount_um2: {value: 19.12, source: "units in sky130_fd_sc_hd__tt_025C_1v80"}
area.select_um2: {value: 7.823, source: "units in sky130_fd_sc_hd__tt_025C_1v80"}
area.mask_um2: {value: 6.256, source: "units in sky130_fd_sc_hd__tt_025C_1v80"}
area.negate_um2: {value: 13.76, source: "units in sky130_fd_sc_hd__tt_025C_1v80"}
area.flip_flop_um2: {value: 20.61, source: "units in sky130_fd_sc_hd__tt_025C_1v80"}
paths.register_ns: {value: 0.38, source: "units in sky130_fd_sc_hd__tt_025C_1v80"}
paths.gate_ns: {value: 0.1781, source: "units in sky130_fd_sc_hd__tt_025C_1v80"}
paths.select_ns: {value: 0.3753, source: "units in sky130_fd_sc_hd__tt_025C_1v80"}
paths.carry_ns: {value: 0.3797, source: "units in sky130_fd_sc_hd__tt_025C_1v80"}
paths.sum_ns: {value: 0.5815, source: "units in sky130_fd_sc_hd__tt_025C_1v80"}

prices.sram_read.reference_pj: {value: 23.59, source: "flip-flops and selectors of sky130_fd_sc_hd__tt_025C_1v80"}
prices.sram_read.size_exponent: {value: 0.16, source: "flip-flops and selectors of sky130_fd_sc_hd__tt_025C_1v80"}
prices.sram_read.width_exponent: {value: 0.84, source: "flip-flops and selectors of sky130_fd_sc_hd__tt_025C_1v80"}
prices.sram_read.floor_share: {value: 0.01, source: "flip-flops and selectors of sky130_fd_sc_hd__tt_025C_1v80"}
prices.sram_write.reference_pj: {value: 482.6, source: "flip-flops and selectors of sky130_fd_sc_hd__tt_025C_1v80"}
prices.sram_write.size_exponent: {value: 0.8, source: "flip-flops and selectors of sky130_fd_sc_hd__tt_025C_1v80"}
prices.sram_write.width_exponent: {value: 0.2, source: "flip-flops and selectors of sky130_fd_sc_hd__tt_025C_1v80"}
prices.sram_write.floor_share: {value: 0, source: "flip-flops and selectors of sky130_fd_sc_hd__tt_025C_1v80"}
prices.sram_leakage_w_per_mm2: {value: 4.199e-07, source: "flip-flops and selectors of sky130_fd_sc_hd__tt_025C_1v80"}
area.sram_um2_per_bit: {value: 28.8, source: "flip-flops and selectors of sky130_fd_sc_hd__tt_025C_1v80"}
area.sram_periphery_rows: {value: 0, source: "flip-flops and selectors of sky130_fd_sc_hd__tt_025C_1v80"}
area.sram_least_rows: {value: 16, source: "flip-flops and selectors of sky130_fd_sc_hd__tt_025C_1v80"}

prices.wire_pj_per_bit: {value: 0.1012, assumed: "the capacitance of fdx22's"}

prices.level_shift_pj: {value: 0.2666, assumed: "that of fdx22, scaled as a flip-flop or the supply is"}
area.level_shift_um2: {value: 13.07, assumed: "that of fdx22, scaled as a flip-flop or the supply is"}
sleep.retention_v: {value: 1.125, assumed: "that of fdx22, scaled as a flip-flop or the supply is"}
sleep.rail_nf_per_mm2: {value: 1.888, assumed: "that of fdx22, scaled as a flip-flop or the supply is"}

prices.energy_exponent: {value: 2, assumed: "one corner gives no law"}
prices.leakage_per_v: {value: none, assumed: "one corner gives no law"}
max_clock: {value: [[1.8, 462.6]], source: "a 16-bit comparator in sky130_fd_sc_hd__tt_025C_1v80"}

# These hold until a study names another curve.
curve: fdx22
error_rate.scale: {value: 0, assumed: "Liberty says nothing of errors, so no lower voltage is vouched for"}
error_rate.valid_from_v: {value: 1.8, assumed: "Liberty says nothing of errors, so no lower voltage is vouched for"}
error_rate.valid_to_v: {value: none, assumed: "Liberty says nothing of errors, so no lower voltage is vouched for"}

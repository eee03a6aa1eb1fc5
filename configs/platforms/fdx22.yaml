# An ASIC in 22 nm FD-SOI, for the voltage-scaling study of Zhang et al. (DATE 2022). That paper
# describes only the associative memory, so the datapath around it is assumed.
technology: fdx22
curve: fdx22
input: ddr
logic_voltage: nominal
clock_mhz: {value: 200, range: [50, 400], assumed: "leaves slack over the 2.5 ns of a 1 MiB SRAM in CACTI 7"}

encoder:
  lanes: auto
  adder_lanes: {value: 128, range: [16, 512], assumed: "about as fast as the one-bit search"}
  bit_lanes: {value: 2048, range: [256, 8192], assumed: "as wide as the associative memory"}
  gather_ports: {value: 16, range: [2, 64], assumed: "each port is a copy of the sample"}
  pipeline_cycles: {value: 4, range: [3, 12], assumed: "read, add, sign, pack"}

memory:
  banks: {value: 32, range: [4, 128], assumed: "32 KiB a bank for a 1 MiB model"}
  auto_banks:
    rows: {value: 256, assumed: "in a shallower macro, the periphery is over a third of the area"}
    max: {value: 32, assumed: "as above"}
  ports: {value: 1, source: "Zhang et al., DATE 2022: Razor on a single-port SRAM"}
  port_bits: {value: 64, range: [32, 512], assumed: "a common SRAM macro"}
  packing: dense
  latency_cycles: {value: 1, range: [1, 3], assumed: "a synchronous read"}
  fault_bank:
    rows: {value: 4096, assumed: "a 32 KiB macro"}
    row_bits: {value: 64, assumed: "a 32 KiB macro"}

supply:
  settling_s: {value: 1e-6, assumed: "a regulator on the chip"}

guard:
  latency_cycles: {value: 1, range: [0, 2], assumed: "one register after the banks"}
  code_cycles: {value: 1, range: [0, 3], assumed: "syndrome and correction"}

search:
  lanes: auto
  hamming_lanes: auto
  cosine_lanes: auto
  query_bits: auto
  pipeline_cycles: {value: 8, range: [4, 24], assumed: "adder tree and ranking"}

trainer:
  word_bits: full
  lanes: {value: 32, range: [8, 256], assumed: "a 1,024-bit port on the integer model"}
  pipeline_cycles: {value: 3, range: [2, 8], assumed: "read, add, write"}

stream:
  width_bits: {value: 256, range: [64, 1024], assumed: "half the memory bus"}
  fifo_depth: {value: 2, range: [1, 8], assumed: "double buffering"}

controller:
  access_cycles: {value: 2, range: [1, 8], assumed: "setup and access, as on APB"}
  start_cycles: {value: 4, range: [1, 16], assumed: "decoding a command"}

dma:
  burst_bytes: {value: 512, range: [64, 4096], assumed: "eight beats of the bus"}
  outstanding: {value: 4, range: [1, 16], assumed: "covers the latency of DDR3"}
  power_of_two: false

bus:
  width_bits: {value: 512, range: [64, 512], assumed: "matches DDR3-1600 at 200 MHz"}
  latency_cycles: {value: 2, range: [1, 8], assumed: "arbitration and one register"}

# The Kintex-7 KC705 board, on which Morris et al. built ReHD and its ID-level baseline. The paper
# gives no clock and no lane counts.
technology: kc705
curve: kc705
input: ddr
logic_voltage: nominal
clock_mhz: {value: 200, range: [100, 250], assumed: "the user clock of the board's DDR3 controller"}

encoder:
  lanes: auto
  adder_lanes: {value: 64, range: [8, 512], assumed: "fits beside the search"}
  bit_lanes: {value: 1008, range: [256, 6400], assumed: "the item memory's block RAMs can feed them"}
  gather_ports: {value: 16, range: [2, 64], assumed: "each port is a copy of the sample"}
  pipeline_cycles: {value: 4, range: [2, 12], assumed: "read, negate, add, sign"}

memory:
  banks: {value: 19, range: [4, 226], assumed: "wastes no block RAM on 26 x 10,000 words of 32 bits"}
  ports: {value: 1, source: "Xilinx UG473: a 72-bit block RAM has one read port"}
  port_bits: {value: 72, range: [18, 72], source: "Xilinx UG473: the widest shape, 512 x 72"}
  packing: dense
  latency_cycles: {value: 2, range: [1, 2], source: "Xilinx UG473: with the output register"}
  fault_bank:
    rows: {value: 1024, source: "Salami et al., MICRO 2018: the shape of their fault maps"}
    row_bits: {value: 16, source: "Salami et al., MICRO 2018: the shape of their fault maps"}

guard:
  latency_cycles: {value: 1, range: [0, 2], assumed: "one register after the banks"}
  code_cycles: {value: 1, range: [0, 3], assumed: "syndrome and correction"}

search:
  lanes: auto
  hamming_lanes: auto
  cosine_lanes: auto
  pipeline_cycles: {value: 8, range: [4, 24], assumed: "adder tree and ranking"}

trainer:
  lanes: {value: 16, range: [4, 256], assumed: "a 512-bit port on the integer model"}
  pipeline_cycles: {value: 3, range: [2, 8], assumed: "read, add, write"}

stream:
  width_bits: {value: 144, range: [72, 576], assumed: "two block RAMs side by side"}
  fifo_depth: {value: 2, range: [1, 8], assumed: "double buffering"}

controller:
  access_cycles: {value: 2, range: [1, 8], assumed: "address and data, as on AXI4-Lite"}
  start_cycles: {value: 4, range: [1, 16], assumed: "decoding a command"}

dma:
  burst_bytes: {value: 512, range: [64, 4096], assumed: "eight beats of the bus"}
  outstanding: {value: 4, range: [1, 16], assumed: "covers the latency of DDR3"}

bus:
  width_bits: {value: 512, range: [64, 512], source: "Xilinx MIG for the KC705: a 512-bit AXI port at 4:1"}
  latency_cycles: {value: 2, range: [1, 8], assumed: "arbitration and one register"}

# The Kintex-7 KC705 board, on which Morris et al. built ReHD and its ID-level baseline. The paper
# gives no clock and no lane counts, so those marked calibrated are fitted to its four speed-ups. See
# docs/validation.md.
technology: kc705
curve: kc705
input: ddr
logic_voltage: nominal
clock_mhz: {value: 200, range: [100, 250], assumed: "the user clock of the board's DDR3 controller"}

encoder:
  lanes: auto
  adder_lanes: {value: 120, range: [8, 512], calibrated: "hdsim reproduce rehd --calibrate"}
  bit_lanes: {value: 3528, range: [1008, 7056], calibrated: "of the widths that waste no block RAM on ISOLET, the widest that allows the speed-up of encoding"}
  gather_ports: {value: 16, range: [2, 64], assumed: "each port is a copy of the sample"}
  pipeline_cycles: {value: 4, range: [3, 12], assumed: "read, add, sign, pack"}

memory:
  banks: {value: 19, range: [4, 226], assumed: "wastes no block RAM on 26 x 10,000 words of 32 bits"}
  auto_banks:
    rows: {value: 512, source: "Xilinx UG473: the shallowest shape of a BRAM36"}
    max: {value: 32, assumed: "as for fdx22"}
  ports: {value: 1, source: "Xilinx UG473: a 72-bit block RAM has one read port"}
  port_bits: {value: 72, range: [18, 72], source: "Xilinx UG473: the widest shape, 512 x 72"}
  packing: dense
  latency_cycles: {value: 2, range: [1, 2], source: "Xilinx UG473: with the output register"}
  fault_bank:
    rows: {value: 1024, source: "Salami et al., MICRO 2018: the shape of their fault maps"}
    row_bits: {value: 16, source: "Salami et al., MICRO 2018: the shape of their fault maps"}

supply:
  settling_s: {value: 1e-3, assumed: "a regulator on the board, set over a serial bus"}

guard:
  latency_cycles: {value: 1, range: [0, 2], assumed: "one register after the banks"}
  code_cycles: {value: 1, range: [0, 3], assumed: "syndrome and correction"}

search:
  lanes: auto
  hamming_lanes: {value: 71, range: [32, 1368], calibrated: "hdsim reproduce rehd --calibrate"}
  cosine_lanes: auto
  query_bits: auto
  pipeline_cycles: {value: 8, range: [4, 24], assumed: "adder tree and ranking"}

trainer:
  word_bits: full
  lanes: {value: 19, range: [4, 256], calibrated: "hdsim reproduce rehd --calibrate"}
  pipeline_cycles: {value: 3, range: [2, 8], assumed: "read, add, write"}

stream:
  width_bits: {value: 144, range: [72, 576], assumed: "two block RAMs side by side"}
  fifo_depth: {value: 2, range: [1, 8], assumed: "double buffering"}

controller:
  access_cycles: {value: 2, range: [1, 8], assumed: "address and data, as on AXI4-Lite"}
  start_cycles: {value: 4, range: [1, 16], assumed: "decoding a command"}

dma:
  burst_bytes: {value: 512, range: [64, 4096], assumed: "eight bursts of the DDR3"}
  outstanding: {value: 4, range: [1, 16], assumed: "covers the latency of DDR3"}
  power_of_two: false

bus:
  width_bits: {value: 64, range: [64, 512], calibrated: "the paper's baseline retrains at the pace of the DDR, as only this power of two makes it; the MIG's own port has 512"}
  latency_cycles: {value: 2, range: [1, 8], assumed: "arbitration and one register"}

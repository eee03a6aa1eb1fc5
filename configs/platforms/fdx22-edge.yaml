# A chip for inference alone, as in a wearable. A sensor streams its samples in, and it sleeps between
# them. Its datapath is narrow, since what is not built does not leak.
preset: fdx22
input: stream
trains: false
idle: sleep
clock_mhz: {value: 50, range: [1, 200], assumed: "a microcontroller's"}

encoder:
  adder_lanes: {value: 16, range: [2, 128], assumed: "a sample in some microseconds"}
  bit_lanes: {value: 256, range: [64, 2048], assumed: "four rows of the item memory"}
  gather_ports: {value: 2, range: [1, 16], assumed: "each port is a copy of the sample"}

memory:
  banks: auto
  auto_banks:
    max: {value: 4, assumed: "each bank feeds lanes of its own, which leak"}

stream:
  width_bits: {value: 64, range: [16, 256], assumed: "a row of the memory"}
  fifo_depth: {value: 1, range: [1, 2], assumed: "one query at a time"}

dma:
  burst_bytes: {value: 32, range: [4, 128], assumed: "eight beats of the bus"}
  outstanding: {value: 2, range: [1, 4], assumed: "covers the latency of the bus"}

bus:
  width_bits: {value: 32, range: [8, 64], assumed: "a microcontroller's"}
  latency_cycles: {value: 1, range: [1, 2], assumed: "one register"}

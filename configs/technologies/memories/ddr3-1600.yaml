# The KC705's DDR3-1600 module, a Micron MT8JTF12864HZ-1G6, which both technologies start from.
# "MIG" is Xilinx's Memory Interface Generator project for that module at 1,250 ps. "DRAMPower" is
# version 4.0 with its MICRON_1Gb_DDR3-1600_8bit_G specification; a current's range reaches down to
# that of the mean part, _G_mu.
ddr:
  clock_mhz: {value: 800, source: "MIG"}
  bus_bits: {value: 64, source: "MIG"}
  banks: {value: 8, source: "DRAMPower"}
  rows: {value: 16384, source: "DRAMPower"}
  row_bytes: {value: 8192, source: "DRAMPower: 1,024 columns in each of eight chips"}
  scheduler: fr-fcfs
  queue_depth: {value: 32, range: [4, 64], assumed: "as in Ramulator, the reference for this model"}
  controller_cycles: {value: 1, range: [1, 60], assumed: "as in Ramulator; a real PHY adds tens"}

  timing:  # In cycles of 1.25 ns.
    cl: {value: 11, source: "MIG"}
    cwl: {value: 8, source: "MIG"}
    rcd: {value: 11, source: "MIG"}
    rp: {value: 11, source: "MIG"}
    ras: {value: 28, source: "MIG"}
    rtp: {value: 6, source: "MIG"}
    wr: {value: 12, source: "DRAMPower"}
    wtr: {value: 6, source: "MIG"}
    ccd: {value: 4, source: "DRAMPower"}
    rrd: {value: 5, source: "MIG"}
    faw: {value: 24, source: "MIG"}
    rfc: {value: 88, source: "MIG"}
    refi: {value: 6240, source: "MIG"}

  power:
    supply_v: {value: 1.5, source: "DRAMPower"}
    chip_bits: {value: 8, source: "DRAMPower"}
    idd0_ma: {value: 70, range: [61.99, 70], source: "DRAMPower"}
    idd2n_ma: {value: 45, range: [36.68, 45], source: "DRAMPower"}
    idd3n_ma: {value: 45, range: [36.78, 45], source: "DRAMPower"}
    idd4r_ma: {value: 140, range: [119.16, 140], source: "DRAMPower"}
    idd4w_ma: {value: 145, range: [120.28, 145], source: "DRAMPower"}
    idd5_ma: {value: 170, range: [152.13, 170], source: "DRAMPower"}
    read_io_mw_per_bit: {value: 5.175, source: "DRAMPower: 4.6 mW on each of 72 pins, over 64 bits"}
    write_io_mw_per_bit: {value: 26.5, source: "DRAMPower: 21.2 mW on each of 80 pins, over 64 bits"}

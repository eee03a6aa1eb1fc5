# The KC705's DDR3-1600 module, a Micron MT8JTF12864HZ-1G6, which both technologies start from.
# Cycles are of 1,250 ps. A current's range reaches down to that of DRAMPower's mean part, _G_mu.
ddr:
  clock_mhz: {value: 800, source: "Xilinx's Memory Interface Generator for the MT8JTF12864HZ-1G6"}
  bus_bits: {value: 64, source: "Xilinx's Memory Interface Generator for the MT8JTF12864HZ-1G6"}
  banks: {value: 8, source: "DRAMPower 4.0, MICRON_1Gb_DDR3-1600_8bit_G"}
  rows: {value: 16384, source: "DRAMPower 4.0, MICRON_1Gb_DDR3-1600_8bit_G"}
  row_bytes: {value: 8192, source: "DRAMPower 4.0, MICRON_1Gb_DDR3-1600_8bit_G: 1,024 columns in each of eight chips"}
  scheduler: fr-fcfs
  queue_depth: {value: 32, range: [4, 64], assumed: "as in Ramulator, the reference for this model"}
  controller_cycles: {value: 1, range: [1, 60], assumed: "as in Ramulator; a real PHY adds tens"}

  timing:  # In cycles of 1.25 ns.
    cl: {value: 11, source: "Xilinx's Memory Interface Generator for the MT8JTF12864HZ-1G6"}
    cwl: {value: 8, source: "Xilinx's Memory Interface Generator for the MT8JTF12864HZ-1G6"}
    rcd: {value: 11, source: "Xilinx's Memory Interface Generator for the MT8JTF12864HZ-1G6"}
    rp: {value: 11, source: "Xilinx's Memory Interface Generator for the MT8JTF12864HZ-1G6"}
    ras: {value: 28, source: "Xilinx's Memory Interface Generator for the MT8JTF12864HZ-1G6"}
    rtp: {value: 6, source: "Xilinx's Memory Interface Generator for the MT8JTF12864HZ-1G6"}
    wr: {value: 12, source: "DRAMPower 4.0, MICRON_1Gb_DDR3-1600_8bit_G"}
    wtr: {value: 6, source: "Xilinx's Memory Interface Generator for the MT8JTF12864HZ-1G6"}
    ccd: {value: 4, source: "DRAMPower 4.0, MICRON_1Gb_DDR3-1600_8bit_G"}
    rrd: {value: 5, source: "Xilinx's Memory Interface Generator for the MT8JTF12864HZ-1G6"}
    faw: {value: 24, source: "Xilinx's Memory Interface Generator for the MT8JTF12864HZ-1G6"}
    rfc: {value: 88, source: "Xilinx's Memory Interface Generator for the MT8JTF12864HZ-1G6"}
    refi: {value: 6240, source: "Xilinx's Memory Interface Generator for the MT8JTF12864HZ-1G6"}

  power:
    supply_v: {value: 1.5, source: "DRAMPower 4.0, MICRON_1Gb_DDR3-1600_8bit_G"}
    chip_bits: {value: 8, source: "DRAMPower 4.0, MICRON_1Gb_DDR3-1600_8bit_G"}
    idd0_ma: {value: 70, range: [61.99, 70], source: "DRAMPower 4.0, MICRON_1Gb_DDR3-1600_8bit_G"}
    idd2n_ma: {value: 45, range: [36.68, 45], source: "DRAMPower 4.0, MICRON_1Gb_DDR3-1600_8bit_G"}
    idd3n_ma: {value: 45, range: [36.78, 45], source: "DRAMPower 4.0, MICRON_1Gb_DDR3-1600_8bit_G"}
    idd4r_ma: {value: 140, range: [119.16, 140], source: "DRAMPower 4.0, MICRON_1Gb_DDR3-1600_8bit_G"}
    idd4w_ma: {value: 145, range: [120.28, 145], source: "DRAMPower 4.0, MICRON_1Gb_DDR3-1600_8bit_G"}
    idd5_ma: {value: 170, range: [152.13, 170], source: "DRAMPower 4.0, MICRON_1Gb_DDR3-1600_8bit_G"}
    read_io_mw_per_bit: {value: 5.175, source: "DRAMPower 4.0, MICRON_1Gb_DDR3-1600_8bit_G: 4.6 mW on each of 72 pins, over 64 bits"}
    write_io_mw_per_bit: {value: 26.5, source: "DRAMPower 4.0, MICRON_1Gb_DDR3-1600_8bit_G: 21.2 mW on each of 80 pins, over 64 bits"}

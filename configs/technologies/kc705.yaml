# The Kintex-7 XC7K325T of the KC705 board. Energies are the power in Vivado's reports
# over count and clock. Those are vectorless
# estimates, good to a factor of two or three, so each range is the reports' span, halved at the
# bottom and doubled at the top.
#
# A LUT with its routing takes 0.07 to 0.16 pJ a cycle in them. The logic prices are 0.11 pJ times
# the LUTs of a cell, as given under `area`.
technology: memories/ddr3-1600.yaml
fabric: fpga
nominal_v: {value: 1.0, source: "five published Vivado reports for the XC7K325T: VCCINT and VCCBRAM"}

max_clock:
  value: [[0.97, 543.8], [1.03, 543.8]]
  assumed: "the block RAM's least period in Vivado, 1.839 ns at speed grade -2, within 3% of the nominal supply"
prices:
  add_pj: {value: 0.13, range: [0.041, 0.37], assumed: "its LUTs"}
  compare_pj: {value: 0.083, range: [0.026, 0.24], assumed: "its LUTs"}
  multiply_pj: {value: 0.22, range: [0.07, 0.64], assumed: "its LUTs"}
  gate_pj: {value: 0.11, range: [0.035, 0.32], assumed: "its LUTs"}
  popcount_pj: {value: 0.15, range: [0.046, 0.42], assumed: "its LUTs"}
  select_pj: {value: 0.074, range: [0.023, 0.21], assumed: "its LUTs"}
  mask_pj: {value: 0.055, range: [0.0175, 0.16], assumed: "its LUTs"}
  negate_pj: {value: 0.22, range: [0.07, 0.64], assumed: "its LUTs"}
  flip_flop_pj: {value: 0.057, range: [0.025, 0.126], source: "five published Vivado reports for the XC7K325T: 0.051 to 0.063 pJ with the clock tree"}
  clock_pj: {value: 0.04, range: [0.02, 0.057], assumed: "71% of a flip-flop's, as in sg13g2"}
  wire_pj_per_bit: {value: 0.11, range: [0.035, 0.32], assumed: "a long net costs as much as a LUT with its routing"}
  dsp_pj: {value: 4.3, range: [1.45, 11.4], source: "five published Vivado reports for the XC7K325T: 2.9 to 5.7 pJ"}
  bram_read_pj: {value: 18, range: [9, 74], assumed: "Vivado gives 37 pJ for a busy tile, probably on two ports"}
  bram_write_pj: {value: 18, range: [9, 74], assumed: "as a read"}
  lut_ram_pj: {value: 0.11, range: [0.035, 0.32], assumed: "one LUT"}
  razor_factor: {value: 1.128, range: [1.01, 1.3], assumed: "as for an SRAM in Zhang et al., DATE 2022"}
  static_w: {value: 0.17, range: [0.162, 0.241], source: "five published Vivado reports for the XC7K325T: 0.162 to 0.188 W at a junction of up to 30 C"}

area:
  add_luts: {value: 1.17, range: [0.89, 1.53], source: "Yosys 0.23 on the units of hdsim characterize: the mean of an adder, a chain and a tree"}
  compare_luts: {value: 0.75, range: [0.33, 1], source: "Yosys 0.23 on the units of hdsim characterize"}
  multiply_luts: {value: 2, range: [1, 3], assumed: "Yosys builds a full adder from two LUTs"}
  gate_luts: {value: 1, range: [0.33, 1], source: "Yosys 0.23 on the units of hdsim characterize"}
  popcount_luts: {value: 1.32, range: [0.8, 1.5], source: "Yosys 0.23 on the units of hdsim characterize"}
  select_luts: {value: 0.67, range: [0.25, 0.67], source: "Yosys 0.23 on the units of hdsim characterize"}
  mask_luts: {value: 0.5, range: [0, 1], assumed: "every other one joins a neighbour's LUT"}
  negate_luts: {value: 2, range: [1, 2], source: "Yosys 0.23 on the units of hdsim characterize"}
  lut_ram_words: {value: 64, range: [0, 64], assumed: "a six-input LUT holds 64 bits"}
  dsp_min_bits: {value: 4, range: [4, 18], source: "Yosys 0.23 gives a slice to any product of 9 bits or more"}

device:
  luts: {value: 203800, source: "five published Vivado reports for the XC7K325T"}
  flip_flops: {value: 407600, source: "five published Vivado reports for the XC7K325T"}
  bram36: {value: 445, source: "five published Vivado reports for the XC7K325T"}
  dsps: {value: 840, source: "five published Vivado reports for the XC7K325T"}

ddr:
  power:
    interface_w: {value: 2.4, range: [2.386, 2.425], source: "five published Vivado reports for the XC7K325T: the controller and PHY, without off-chip termination"}

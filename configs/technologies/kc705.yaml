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
  add_pj: {value: 0.11, range: [0.035, 0.32], assumed: "one LUT"}
  compare_pj: {value: 0.055, range: [0.0175, 0.16], assumed: "half a LUT"}
  multiply_pj: {value: 0.11, range: [0.035, 0.32], assumed: "one LUT"}
  gate_pj: {value: 0.055, range: [0.0175, 0.16], assumed: "half a LUT"}
  popcount_pj: {value: 0.11, range: [0.035, 0.32], assumed: "one LUT"}
  select_pj: {value: 0.037, range: [0.012, 0.107], assumed: "a third of a LUT"}
  flip_flop_pj: {value: 0.057, range: [0.025, 0.126], source: "five published Vivado reports for the XC7K325T: 0.051 to 0.063 pJ with the clock tree"}
  wire_pj_per_bit: {value: 0.11, range: [0.035, 0.32], assumed: "a long net costs as much as a LUT with its routing"}
  dsp_pj: {value: 4.3, range: [1.45, 11.4], source: "five published Vivado reports for the XC7K325T: 2.9 to 5.7 pJ"}
  bram_read_pj: {value: 18, range: [9, 74], assumed: "Vivado gives 37 pJ for a busy tile, probably on two ports"}
  bram_write_pj: {value: 18, range: [9, 74], assumed: "as a read"}
  lut_ram_pj: {value: 0.11, range: [0.035, 0.32], assumed: "one LUT"}
  razor_factor: {value: 1.128, range: [1.01, 1.3], assumed: "as for an SRAM in Zhang et al., DATE 2022"}
  static_w: {value: 0.17, range: [0.162, 0.241], source: "five published Vivado reports for the XC7K325T: 0.162 to 0.188 W at a junction of up to 30 C"}

area:
  add_luts: {value: 1, range: [0.5, 1], assumed: "one LUT a bit on the carry chain"}
  compare_luts: {value: 0.5, range: [0.33, 1], assumed: "two bits a LUT on the carry chain"}
  multiply_luts: {value: 1, range: [0.5, 1.2], assumed: "one LUT a partial-product bit"}
  gate_luts: {value: 0.5, range: [0.33, 1], assumed: "a LUT has two outputs"}
  popcount_luts: {value: 1, range: [0.8, 1.5], assumed: "a tree of 6:3 counters"}
  select_luts: {value: 0.33, range: [0.25, 0.5], assumed: "a LUT is a 4:1 multiplexer"}
  lut_ram_words: {value: 64, range: [0, 64], assumed: "a six-input LUT holds 64 bits"}
  dsp_min_bits: {value: 9, range: [4, 18], assumed: "synthesis leaves products of bytes in the fabric"}

device:
  luts: {value: 203800, source: "five published Vivado reports for the XC7K325T"}
  flip_flops: {value: 407600, source: "five published Vivado reports for the XC7K325T"}
  bram36: {value: 445, source: "five published Vivado reports for the XC7K325T"}
  dsps: {value: 840, source: "five published Vivado reports for the XC7K325T"}

ddr:
  power:
    interface_w: {value: 2.4, range: [2.386, 2.425], source: "five published Vivado reports for the XC7K325T: the controller and PHY, without off-chip termination"}

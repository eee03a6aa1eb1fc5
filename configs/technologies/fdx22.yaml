# A 22 nm FD-SOI process. The foundry's figures are not public, so the logic is that of sg13g2.yaml,
# scaled from 130 nm at 1.2 V to 22 nm at 0.8 V by the equations of Stillmaker and Baas (2017), linear
# in the node between their 32 and 20 nm:
#   energy times 0.0388, area times 0.0395, and delay times 0.295 (their high-performance devices).
# A range runs from half to twice the value, or on to what sky130.yaml gives when scaled alike.
# The SRAM's laws are fitted to CACTI's banks of 4 KiB to 1 MiB.
technology: memories/ddr3-1600.yaml
fabric: asic
nominal_v: {value: 0.8, source: "Zhang et al., DATE 2022"}

max_clock:
  value: [[0.50, 122], [0.65, 347], [0.80, 578], [0.90, 690]]
  source: "HEEPtimize (EPFL; arXiv 2506.19067), a microcontroller in 22FDX: after synthesis, typical corner, 25 C"

paths:
  register_ns: {value: 0.0781, range: [0.039, 0.16], source: "sg13g2, scaled"}
  gate_ns: {value: 0.0318, range: [0.016, 0.064], source: "sg13g2, scaled"}
  select_ns: {value: 0.0881, range: [0.044, 0.18], source: "sg13g2, scaled"}
  carry_ns: {value: 0.0419, range: [0.021, 0.11], source: "sg13g2, scaled"}
  sum_ns: {value: 0.094, range: [0.047, 0.19], source: "sg13g2, scaled"}

prices:
  add_pj: {value: 0.000838, range: [0.00036, 0.0017], source: "sg13g2, scaled"}
  compare_pj: {value: 0.000603, range: [0.0003, 0.0012], source: "sg13g2, scaled"}
  multiply_pj: {value: 0.00144, range: [0.00072, 0.0029], source: "sg13g2, scaled"}
  gate_pj: {value: 0.000267, range: [0.00013, 0.00053], source: "sg13g2, scaled"}
  popcount_pj: {value: 0.00182, range: [0.00077, 0.0036], source: "sg13g2, scaled"}
  select_pj: {value: 0.000504, range: [0.00025, 0.001], source: "sg13g2, scaled"}
  mask_pj: {value: 0.000166, range: [0.000083, 0.00033], source: "sg13g2, scaled"}
  negate_pj: {value: 0.000511, range: [0.00026, 0.001], source: "sg13g2, scaled"}
  flip_flop_pj: {value: 0.0018, range: [0.0009, 0.0036], source: "sg13g2, scaled"}
  clock_pj: {value: 0.00128, range: [0.00064, 0.0026], source: "sg13g2, scaled"}
  flip_flop_input_pj: {value: 0.00022, range: [0.000045, 0.00044], source: "sg13g2, scaled"}
  glitch: {value: 0.636, range: [0.2, 0.8], source: "sg13g2; sky130 has 0.64, and osu018 0.23"}
  wire_pj_per_bit: {value: 0.02, range: [0.005, 0.1], assumed: "0.6 mm at 0.2 pF/mm, rising one cycle in four"}
  sram_read:
    reference_pj: {value: 3.79, source: "CACTI 7 at 22 nm, low-standby-power cells"}
    size_exponent: {value: 0.54, source: "CACTI 7 at 22 nm, low-standby-power cells: 1.17 pJ at 4 KiB, 23.5 pJ at 1 MiB"}
    width_exponent: {value: 0.62, range: [0.48, 0.77], source: "CACTI 7 at 22 nm, low-standby-power cells: 512 against 64 bits, at 32 KiB and 1 MiB"}
  sram_write:
    reference_pj: {value: 3.10, source: "CACTI 7 at 22 nm, low-standby-power cells"}
    size_exponent: {value: 0.48, source: "CACTI 7 at 22 nm, low-standby-power cells: 1.25 pJ at 4 KiB, 17.5 pJ at 1 MiB"}
    width_exponent: {value: 0.95, range: [0.93, 0.98], source: "CACTI 7 at 22 nm, low-standby-power cells: 512 against 64 bits, at 32 KiB and 1 MiB"}
  razor_factor: {value: 1.128, source: "Zhang et al., DATE 2022, citing Minerva"}
  logic_leakage_w_per_mm2: {value: 0.013, range: [0.001, 0.04], assumed: "the density of Aladdin's 40 nm adder"}
  sram_leakage_w_per_mm2: {value: 0.0008, range: [0.00001, 0.06], assumed: "the geometric mean of CACTI's low-power and fast cells"}

area:
  add_um2: {value: 1.49, range: [0.74, 3], source: "sg13g2, scaled"}
  compare_um2: {value: 1.35, range: [0.67, 2.7], source: "sg13g2, scaled"}
  multiply_um2: {value: 2.02, range: [1, 4], source: "sg13g2, scaled"}
  gate_um2: {value: 0.574, range: [0.29, 1.1], source: "sg13g2, scaled"}
  popcount_um2: {value: 1.52, range: [0.76, 3], source: "sg13g2, scaled"}
  select_um2: {value: 0.552, range: [0.28, 1.1], source: "sg13g2, scaled"}
  mask_um2: {value: 0.358, range: [0.18, 0.72], source: "sg13g2, scaled"}
  negate_um2: {value: 0.95, range: [0.47, 1.9], source: "sg13g2, scaled"}
  flip_flop_um2: {value: 1.97, range: [0.81, 3.9], source: "sg13g2, scaled"}
  sram_um2_per_bit: {value: 0.16, range: [0.12, 0.25], assumed: "a cell of 0.11 um2 filling 70% of the macro"}
  razor_factor: {value: 1.003, source: "Zhang et al., DATE 2022, citing Minerva"}

ddr:
  power:
    interface_w: {value: 0.15, range: [0.05, 0.5], assumed: "a hard controller and 64-bit PHY"}

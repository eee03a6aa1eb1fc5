# A 22 nm FD-SOI process. The foundry's figures are not public, so the logic is that of sg13g2.yaml,
# scaled from 130 nm at 1.2 V to 22 nm at 0.8 V by the equations of Stillmaker and Baas (2017), linear
# in the node between their 32 and 20 nm:
#   energy times 0.0388, area times 0.0395, and delay times 0.295 (their high-performance devices).
# A range runs from half to twice the value, or on to what sky130.yaml gives when scaled alike.
# The SRAM's laws are fitted to CACTI's banks of 32 KiB and 1 MiB. Smaller banks follow the shape of
# the real macros of sg13g2.yaml.
# HEEPtimize (EPFL; arXiv 2506.19067) is a microcontroller in 22FDX. Its figures are from after
# synthesis, at the typical corner, 25 C and 0.5 to 0.9 V.
technology: memories/ddr3-1600.yaml
fabric: asic
nominal_v: {value: 0.8, source: "Zhang et al., DATE 2022"}

speed:
  scale_mhz: {value: 1737, calibrated: "with the next two, to HEEPtimize's four top clocks"}
  threshold_v: {value: 0.41, calibrated: "the same fit"}
  alpha: {value: 1.426, calibrated: "the same fit"}
  softness_v: {value: 0.044, assumed: "alpha times a slope factor of 1.2 times kT/q; below 0.5 V the law is extrapolated"}
  least_v: {value: 0.4, source: "the least supply of Racyics's 22FDX cells (EDACafe, October 2019)"}
  most_v: {value: 0.9, source: "HEEPtimize's highest supply"}

sleep:
  gated_leakage: {value: 0.05, range: [0.005, 0.1], source: "a PMOS switch in 100 nm: Dynamic-sleep transistor and body bias for active leakage power control of microprocessors"}
  retention_v: {value: 0.5, range: [0.35, 0.65], assumed: "as quoted for 22FDX's low-leakage SRAM cell"}
  wake_s: {value: 2.07e-7, range: [3e-8, 3e-7], source: "SamurAI, 28 nm FD-SOI, VLSI 2020"}
  rail_nf_per_mm2: {value: 3, range: [1, 10], assumed: "the capacitance that an XOR switches, over its area"}

paths:
  register_ns: {value: 0.0781, range: [0.039, 0.16], source: "sg13g2, scaled"}
  gate_ns: {value: 0.0318, range: [0.016, 0.064], source: "sg13g2, scaled"}
  select_ns: {value: 0.0881, range: [0.044, 0.18], source: "sg13g2, scaled"}
  carry_ns: {value: 0.0419, range: [0.021, 0.11], source: "sg13g2, scaled"}
  sum_ns: {value: 0.094, range: [0.047, 0.19], source: "sg13g2, scaled"}

prices:
  add_pj: {value: 0.000838, range: [0.00036, 0.0017], source: "sg13g2, scaled"}
  compare_pj: {value: 0.000603, range: [0.0003, 0.0012], source: "sg13g2, scaled"}
  multiply_pj: {value: 0.0014, range: [0.00072, 0.0029], source: "sg13g2, scaled"}
  gate_pj: {value: 0.000267, range: [0.00013, 0.00053], source: "sg13g2, scaled"}
  popcount_pj: {value: 0.0018, range: [0.00077, 0.0036], source: "sg13g2, scaled"}
  select_pj: {value: 0.000504, range: [0.00025, 0.001], source: "sg13g2, scaled"}
  mask_pj: {value: 0.000166, range: [0.000083, 0.00033], source: "sg13g2, scaled"}
  negate_pj: {value: 0.000511, range: [0.00026, 0.001], source: "sg13g2, scaled"}
  flip_flop_pj: {value: 0.0018, range: [0.0009, 0.0036], source: "sg13g2, scaled"}
  clock_pj: {value: 0.00128, range: [0.00064, 0.0026], source: "sg13g2, scaled"}
  flip_flop_input_pj: {value: 0.00022, range: [0.000045, 0.00044], source: "sg13g2, scaled"}
  glitch: {value: 0.636, range: [0.2, 0.8], source: "sg13g2; sky130 has 0.64, and osu018 0.23"}
  wire_pj_per_bit: {value: 0.02, range: [0.005, 0.1], assumed: "0.6 mm at 0.2 pF/mm, rising one cycle in four"}
  level_shift_pj: {value: 0.008, range: [0.002, 0.045], assumed: "You et al., IEICE ELEX 2019: 89.55 fJ at 55 nm and 1.2 V, scaled by the node and V^2, for every other bit"}
  sram_read:
    reference_pj: {value: 3.79, range: [1.9, 8.1], source: "CACTI 7 at 22 nm, low-standby-power cells; the range ends at sg13g2, scaled"}
    size_exponent: {value: 0.57, source: "CACTI 7 at 22 nm, low-standby-power cells: 23.5 pJ at 1 MiB"}
    width_exponent: {value: 0.53, range: [0.32, 0.74], source: "CACTI 7 at 22 nm, low-standby-power cells: 512 against 64 bits, at 32 KiB and 1 MiB"}
    floor_share: {value: 0.17, range: [0.1, 0.3], source: "sg13g2"}
  sram_write:
    reference_pj: {value: 3.10, range: [1.5, 9], source: "CACTI 7 at 22 nm, low-standby-power cells; the range ends at sg13g2, scaled"}
    size_exponent: {value: 0.55, source: "CACTI 7 at 22 nm, low-standby-power cells: 17.5 pJ at 1 MiB"}
    width_exponent: {value: 0.86, range: [0.83, 0.9], source: "CACTI 7 at 22 nm, low-standby-power cells: 512 against 64 bits, at 32 KiB and 1 MiB"}
    floor_share: {value: 0.17, range: [0.1, 0.3], source: "sg13g2's reads"}
  energy_exponent: {value: 2.28, range: [2, 2.4], calibrated: "to the dynamic power of HEEPtimize's CPU"}
  sram_energy_exponent: {value: 2, source: "Zhang et al., DATE 2022"}
  razor_factor: {value: 1.128, source: "Zhang et al., DATE 2022, citing Minerva"}
  logic_leakage_w_per_mm2: {value: 0.013, range: [0.001, 0.04], assumed: "the density of Aladdin's 40 nm adder"}
  sram_leakage_w_per_mm2: {value: 0.000106, range: [0.00001, 0.001], assumed: "17 pW a bit, which is HEEPtimize's if it ran with 352 KiB; chips in 22 to 65 nm give 2 to 100 at this supply"}
  leakage_per_v: {value: 4.6, range: [3.5, 5.5], calibrated: "to the leakage of HEEPtimize's CPU; its SRAM has 5.5, and sg13g2 3.5"}
  leakage_doubling_k: {value: 15, range: [9, 20], assumed: "no law for 22 nm is public; the cells of sky130 double every 9 to 10 K from 25 to 100 C"}

area:
  add_um2: {value: 1.49, range: [0.74, 3], source: "sg13g2, scaled"}
  compare_um2: {value: 1.36, range: [0.67, 2.7], source: "sg13g2, scaled"}
  multiply_um2: {value: 2.07, range: [1, 4], source: "sg13g2, scaled"}
  gate_um2: {value: 0.574, range: [0.29, 1.1], source: "sg13g2, scaled"}
  popcount_um2: {value: 1.52, range: [0.76, 3], source: "sg13g2, scaled"}
  select_um2: {value: 0.552, range: [0.28, 1.1], source: "sg13g2, scaled"}
  mask_um2: {value: 0.358, range: [0.18, 0.72], source: "sg13g2, scaled"}
  negate_um2: {value: 0.95, range: [0.47, 1.9], source: "sg13g2, scaled"}
  flip_flop_um2: {value: 1.97, range: [0.81, 3.9], source: "sg13g2, scaled"}
  latch_um2: {value: 1.08, range: [0.54, 2.2], source: "sg13g2, scaled"}
  level_shift_um2: {value: 1.25, range: [0.6, 2.5], assumed: "You et al., IEICE ELEX 2019: 7.79 um2 at 55 nm, scaled by the square of the node"}
  sram_periphery_rows: {value: 153, source: "sg13g2"}
  sram_least_rows: {value: 64, source: "sg13g2's shallowest macro"}
  sram_um2_per_bit: {value: 0.16, range: [0.12, 0.25], assumed: "a cell of 0.11 um2 filling 70% of the macro"}
  razor_factor: {value: 1.003, source: "Zhang et al., DATE 2022, citing Minerva"}

ddr:
  power:
    interface_w: {value: 0.15, range: [0.05, 0.5], assumed: "a hard controller and 64-bit PHY"}

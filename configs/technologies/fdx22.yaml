# A 22 nm FD-SOI process. The foundry's figures are not public, so the logic is scaled from older
# nodes by the factors of Stillmaker and Baas (2017):
#   Horowitz, at 0.9 V: energy times 0.238.
#   Aladdin, at 5 ns: energy times 0.333, area times 0.32.
# The SRAM's laws are fitted to CACTI's banks of 4 KiB to 1 MiB.
technology: memories/ddr3-1600.yaml
fabric: asic
nominal_v: {value: 0.8, source: "Zhang et al., DATE 2022"}

max_clock:
  value: [[0.50, 122], [0.65, 347], [0.80, 578], [0.90, 690]]
  source: "HEEPtimize (EPFL; arXiv 2506.19067), a microcontroller in 22FDX: after synthesis, typical corner, 25 C"
prices:
  add_pj: {value: 0.00074, range: [0.0006, 0.0022], source: "Horowitz, ISSCC 2014, 45 nm, scaled: 0.1 pJ for 32 bits"}
  compare_pj: {value: 0.0003, source: "Accelergy's Aladdin tables, 40 nm, scaled: 0.029 pJ for 32 bits"}
  multiply_pj: {value: 0.00072, range: [0.0007, 0.0041], source: "Horowitz, ISSCC 2014, 45 nm, scaled: 3.1 pJ for 32 x 32 bits"}
  gate_pj: {value: 0.00019, range: [0.0001, 0.0006], assumed: "Aladdin's bitwise unit, 0.018 pJ, is 32 bits wide"}
  popcount_pj: {value: 0.00074, range: [0.0004, 0.0022], assumed: "one full adder a bit"}
  select_pj: {value: 0.00019, range: [0.0001, 0.0006], assumed: "as a gate"}
  flip_flop_pj: {value: 0.003, range: [0.001, 0.006], assumed: "Aladdin's register, 0.009 pJ, is one bit wide"}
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
  add_um2: {value: 1.79, source: "Accelergy's Aladdin tables, 40 nm, scaled: 179 um2 for 32 bits"}
  compare_um2: {value: 0.70, source: "Accelergy's Aladdin tables, 40 nm, scaled: 70 um2 for 32 bits"}
  multiply_um2: {value: 1.44, source: "Accelergy's Aladdin tables, 40 nm, scaled: 4,600 um2 for 32 x 32 bits"}
  gate_um2: {value: 0.50, range: [0.2, 0.8], assumed: "Aladdin's bitwise unit, 50.4 um2, is 32 bits wide"}
  popcount_um2: {value: 1.79, range: [1, 2.5], assumed: "one full adder a bit"}
  select_um2: {value: 0.50, range: [0.2, 0.8], assumed: "as a gate"}
  flip_flop_um2: {value: 1.9, range: [1, 2.5], assumed: "Aladdin's register, 5.98 um2, is one bit wide"}
  sram_um2_per_bit: {value: 0.16, range: [0.12, 0.25], assumed: "a cell of 0.11 um2 filling 70% of the macro"}
  razor_factor: {value: 1.003, source: "Zhang et al., DATE 2022, citing Minerva"}

ddr:
  power:
    interface_w: {value: 0.15, range: [0.05, 0.5], assumed: "a hard controller and 64-bit PHY"}

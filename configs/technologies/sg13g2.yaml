# A technology, by hdsim characterize.
# The DDR3, Razor's factors, sleep and the law of temperature are those of fdx22.
technology: fdx22

nominal_v: {value: 1.2, source: "sg13g2_stdcell_typ_1p20V_25C"}
temperature_c: {value: 25, source: "sg13g2_stdcell_typ_1p20V_25C"}
prices.reference_c: {value: 25, source: "sg13g2_stdcell_typ_1p20V_25C"}
area.latch_um2: {value: 27.22, source: "sg13g2_stdcell_typ_1p20V_25C"}

prices.add_pj: {value: 0.02159, source: "units in sg13g2_stdcell_typ_1p20V_25C"}
prices.compare_pj: {value: 0.01554, source: "units in sg13g2_stdcell_typ_1p20V_25C"}
prices.multiply_pj: {value: 0.03621, source: "units in sg13g2_stdcell_typ_1p20V_25C"}
prices.gate_pj: {value: 0.00688, source: "units in sg13g2_stdcell_typ_1p20V_25C"}
prices.popcount_pj: {value: 0.04632, source: "units in sg13g2_stdcell_typ_1p20V_25C"}
prices.select_pj: {value: 0.01298, source: "units in sg13g2_stdcell_typ_1p20V_25C"}
prices.mask_pj: {value: 0.004272, source: "units in sg13g2_stdcell_typ_1p20V_25C"}
prices.negate_pj: {value: 0.01318, source: "units in sg13g2_stdcell_typ_1p20V_25C"}
prices.flip_flop_pj: {value: 0.04643, source: "units in sg13g2_stdcell_typ_1p20V_25C"}
prices.flip_flop_input_pj: {value: 0.005676, source: "units in sg13g2_stdcell_typ_1p20V_25C"}
prices.clock_pj: {value: 0.03294, source: "units in sg13g2_stdcell_typ_1p20V_25C"}
prices.glitch: {value: 0.6365, source: "units in sg13g2_stdcell_typ_1p20V_25C"}
prices.logic_leakage_w_per_mm2: {value: 1.121e-05, source: "units in sg13g2_stdcell_typ_1p20V_25C"}
area.add_um2: {value: 37.67, source: "units in sg13g2_stdcell_typ_1p20V_25C"}
area.compare_um2: {value: 34.52, source: "units in sg13g2_stdcell_typ_1p20V_25C"}
area.multiply_um2: {value: 52.3, source: "units in sg13g2_stdcell_typ_1p20V_25C"}
area.gate_um2: {value: 14.52, source: "units in sg13g2_stdcell_typ_1p20V_25C"}
area.popcount_um2: {value: 38.42, source: "units in sg13g2_stdcell_typ_1p20V_25C"}
area.select_um2: {value: 13.98, source: "units in sg13g2_stdcell_typ_1p20V_25C"}
area.mask_um2: {value: 9.072, source: "units in sg13g2_stdcell_typ_1p20V_25C"}
area.negate_um2: {value: 24.04, source: "units in sg13g2_stdcell_typ_1p20V_25C"}
area.flip_flop_um2: {value: 49.98, source: "units in sg13g2_stdcell_typ_1p20V_25C"}
paths.register_ns: {value: 0.2646, source: "units in sg13g2_stdcell_typ_1p20V_25C"}
paths.gate_ns: {value: 0.1077, source: "units in sg13g2_stdcell_typ_1p20V_25C"}
paths.select_ns: {value: 0.2988, source: "units in sg13g2_stdcell_typ_1p20V_25C"}
paths.carry_ns: {value: 0.1419, source: "units in sg13g2_stdcell_typ_1p20V_25C"}
paths.sum_ns: {value: 0.3185, source: "units in sg13g2_stdcell_typ_1p20V_25C"}

prices.sram_read.reference_pj: {value: 209, source: "a fit to 18 macros of sg13g2_sram_typ_1p20V_25C.tar.xz"}
prices.sram_read.size_exponent: {value: 0.89, source: "a fit to 18 macros of sg13g2_sram_typ_1p20V_25C.tar.xz"}
prices.sram_read.width_exponent: {value: -0.05749, source: "a fit to 18 macros of sg13g2_sram_typ_1p20V_25C.tar.xz"}
prices.sram_read.floor_share: {value: 0.17, source: "a fit to 18 macros of sg13g2_sram_typ_1p20V_25C.tar.xz"}
prices.sram_write.reference_pj: {value: 235.6, source: "a fit to 18 macros of sg13g2_sram_typ_1p20V_25C.tar.xz"}
prices.sram_write.size_exponent: {value: 0.85, source: "a fit to 18 macros of sg13g2_sram_typ_1p20V_25C.tar.xz"}
prices.sram_write.width_exponent: {value: -0.04133, source: "a fit to 18 macros of sg13g2_sram_typ_1p20V_25C.tar.xz"}
prices.sram_write.floor_share: {value: 0.19, source: "a fit to 18 macros of sg13g2_sram_typ_1p20V_25C.tar.xz"}
prices.sram_leakage_w_per_mm2: {value: 3.03e-06, source: "a fit to 18 macros of sg13g2_sram_typ_1p20V_25C.tar.xz"}
area.sram_um2_per_bit: {value: 3.989, source: "a fit to 18 macros of sg13g2_sram_typ_1p20V_25C.tar.xz"}
area.sram_periphery_rows: {value: 153, source: "a fit to 18 macros of sg13g2_sram_typ_1p20V_25C.tar.xz"}
area.sram_least_rows: {value: 64, source: "a fit to 18 macros of sg13g2_sram_typ_1p20V_25C.tar.xz"}

prices.wire_pj_per_bit: {value: 0.045, assumed: "the capacitance of fdx22's"}

prices.level_shift_pj: {value: 0.2064, assumed: "that of fdx22, scaled as a flip-flop or the supply is"}
area.level_shift_um2: {value: 31.71, assumed: "that of fdx22, scaled as a flip-flop or the supply is"}
sleep.retention_v: {value: 0.75, assumed: "that of fdx22, scaled as a flip-flop or the supply is"}
sleep.rail_nf_per_mm2: {value: 1.356, assumed: "that of fdx22, scaled as a flip-flop or the supply is"}

prices.energy_exponent: {value: 2.15, source: "units in sg13g2_stdcell_typ_1p20V_25C, sg13g2_stdcell_typ_1p50V_25C"}
prices.leakage_per_v: {value: 3.523, source: "units in sg13g2_stdcell_typ_1p20V_25C, sg13g2_stdcell_typ_1p50V_25C"}
max_clock: {value: [[1.2, 745.5], [1.5, 1127]], source: "a 16-bit comparator in sg13g2_stdcell_typ_1p20V_25C, sg13g2_stdcell_typ_1p50V_25C"}

# These hold until a study names another curve.
curve: fdx22
error_rate.scale: {value: 0, assumed: "Liberty says nothing of errors, so no lower voltage is vouched for"}
error_rate.valid_from_v: {value: 1.2, assumed: "Liberty says nothing of errors, so no lower voltage is vouched for"}
error_rate.valid_to_v: {value: none, assumed: "Liberty says nothing of errors, so no lower voltage is vouched for"}

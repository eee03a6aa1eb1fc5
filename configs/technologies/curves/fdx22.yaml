# SRAM in 22 nm FD-SOI, nominally at 0.8 V.
error_rate:
  scale: {value: 2e8, source: "Zhang et al., DATE 2022, fitted to the chip of Di Mauro et al."}
  slope_per_v: {value: 61.69, source: "Zhang et al., DATE 2022, the same fit"}
  valid_from_v: {value: 0.35, source: "Zhang et al., DATE 2022: the lowest voltage at which they use the fit"}
  valid_to_v: {value: 0.8, source: "Zhang et al., DATE 2022: the nominal voltage"}

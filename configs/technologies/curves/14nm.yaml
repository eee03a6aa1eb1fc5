# SRAM in 14 nm. The rates are measured, but the source gives each voltage only as a fraction of the
# lowest error-free one, in steps of 1/24.
error_rate:
  points:
    value:
      - [0.450, 0.21]
      - [0.475, 5.6e-2]
      - [0.500, 1.1e-2]
      - [0.525, 1.3e-3]
      - [0.550, 6.9e-5]
      - [0.575, 1.9e-6]
      - [0.600, 0]
    assumed: "rates read from a figure of Stutz et al., MLSys 2021; the error-free voltage is taken as 0.6 V"

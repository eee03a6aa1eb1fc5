# A stand-in for SRAM in 40 nm, inferred and not measured. It is good to an order of magnitude, and
# cannot confirm the figure that it comes from.
error_rate:
  points:
    value:
      - [0.45, 5e-2]
      - [0.50, 2e-2]
      - [0.60, 1e-3]
      - [0.65, 3e-4]
      - [0.70, 1e-4]
      - [0.75, 2e-5]
      - [0.77, 1e-6]
    calibrated: "inferred from Fig. 5 of Zhang et al., DATE 2022: each 40 nm bar takes the rate of the 22 nm bar of equal loss"
  valid_to_v: {value: 0.8, assumed: "the nominal voltage that the same figure implies"}

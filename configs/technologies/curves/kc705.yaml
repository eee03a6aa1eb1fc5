# Block RAM of a Kintex-7 on a KC705 board, nominally at 1.0 V.
error_rate:
  points:
    value:
      - [0.53, 1.56e-4]
      - [0.54, 4.73e-5]
      - [0.55, 1.73e-5]
      - [0.56, 4.25e-6]
      - [0.57, 1.78e-6]
      - [0.58, 5.49e-7]
      - [0.59, 1.37e-7]
      - [0.60, 0]
    source: "Salami et al., MICRO 2018, board KC705-B: faults counted in 890 blocks of 16 Kibit"
  crash_v: {value: 0.53, source: "Salami et al., MICRO 2018, board KC705-B"}

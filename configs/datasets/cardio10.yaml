title: Cardiotocography, heart-rate pattern
licence: CC BY 4.0
citation: >-
  D. Campos and J. Bernardes, Cardiotocography, UCI Machine Learning Repository, doi:10.24432/C51S4N
shape: {features: 21, classes: 10, train_samples: 1701, test_samples: 425}
folder: cardio
files:
  train: data.csv
  label: CLASS
  ignore: [NSP]
downloads:
  - url: https://archive.ics.uci.edu/static/public/193/data.csv
    sha256: 4648b5bf338d18f0c7e030a5d2cfb2018c831695cdb90129912cf00367c7d751

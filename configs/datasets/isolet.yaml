title: ISOLET, spoken letters
licence: CC BY 4.0
citation: R. Cole and M. Fanty, ISOLET, UCI Machine Learning Repository, doi:10.24432/C51G69
shape: {features: 617, classes: 26, train_samples: 6238, test_samples: 1559}
folder: isolet
files:
  train: isolet1+2+3+4.data.Z
  test: isolet5.data.Z
downloads:
  - url: https://archive.ics.uci.edu/static/public/54/isolet.zip
    sha256: fe2e0d45f1057d112e051d309070992fc178e7f6922cc7b4e8b2bd310303a053
    extract: [isolet1+2+3+4.data.Z, isolet5.data.Z]

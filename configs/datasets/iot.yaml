title: N-BaIoT subset, botnet traffic
licence: CC BY 4.0
citation: Y. Meidan et al., N-BaIoT, UCI Machine Learning Repository, doi:10.24432/C5RC8J
shape: {features: 115, classes: 2, train_samples: 12000, test_samples: 3000}
folder: iot
files:
  train: subset.csv.gz
obtain: >-
  N-BaIoT is 1.8 GB of CSV and RAR files, at doi:10.24432/C5RC8J. Gather a sample of its rows in one
  gzipped CSV file, with a last column that says benign or attack.

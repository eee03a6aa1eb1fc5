title: UCI HAR, activities from a phone's sensors
licence: CC BY 4.0 according to UCI; the set's own README forbids commercial use
citation: >-
  D. Anguita et al., Human Activity Recognition Using Smartphones, UCI Machine Learning Repository,
  doi:10.24432/C54S4K
shape: {features: 561, classes: 6, train_samples: 7352, test_samples: 2947}
folder: har
files:
  train: UCI HAR Dataset.zip/UCI HAR Dataset/train/X_train.txt
  train_labels: UCI HAR Dataset.zip/UCI HAR Dataset/train/y_train.txt
  test: UCI HAR Dataset.zip/UCI HAR Dataset/test/X_test.txt
  test_labels: UCI HAR Dataset.zip/UCI HAR Dataset/test/y_test.txt
downloads:
  - url: https://archive.ics.uci.edu/static/public/240/human+activity+recognition+using+smartphones.zip
    sha256: c00b803081a5c797cd5e4b83700a9810b38d53d9d84e01917e090e1fdbc81031
    extract: [UCI HAR Dataset.zip]

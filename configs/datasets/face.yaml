title: FACE, face detection
licence: none stated
citation: UCSD SEELab, approximate-decision-tree, dataset/face
shape: {features: 608, classes: 2}
folder: face
files:
  train: face_train.choir_dat
  test: face_test.choir_dat
obtain: >-
  Its files carry no licence. They are in dataset/face of the GitHub repository
  UCSD-SEELab/approximate-decision-tree.

title: Fashion-MNIST, images of clothing
licence: MIT
citation: Zalando Research, Fashion-MNIST
shape: {features: 784, classes: 10, train_samples: 60000, test_samples: 10000}
folder: fashion-mnist
system_folder: /usr/share/datasets/fashion-mnist
files:
  train: train-images-idx3-ubyte.gz
  train_labels: train-labels-idx1-ubyte.gz
  test: t10k-images-idx3-ubyte.gz
  test_labels: t10k-labels-idx1-ubyte.gz
obtain: On Debian or Ubuntu, run `sudo apt-get install dataset-fashion-mnist`.

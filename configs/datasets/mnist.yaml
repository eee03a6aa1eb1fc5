title: MNIST, handwritten digits
licence: CC BY-SA 3.0
citation: Y. LeCun et al., The MNIST database of handwritten digits
shape: {features: 784, classes: 10, train_samples: 60000, test_samples: 10000}
folder: mnist
files:
  train: train-images-idx3-ubyte.gz
  train_labels: train-labels-idx1-ubyte.gz
  test: t10k-images-idx3-ubyte.gz
  test_labels: t10k-labels-idx1-ubyte.gz
downloads:
  - url: https://ossci-datasets.s3.amazonaws.com/mnist/train-images-idx3-ubyte.gz
    md5: f68b3c2dcbeaaa9fbdd348bbdeb94873
  - url: https://ossci-datasets.s3.amazonaws.com/mnist/train-labels-idx1-ubyte.gz
    md5: d53e105ee54ea40749a09fcbcd1e9432
  - url: https://ossci-datasets.s3.amazonaws.com/mnist/t10k-images-idx3-ubyte.gz
    md5: 9fb629c4189551a2d022fa330f9573f3
  - url: https://ossci-datasets.s3.amazonaws.com/mnist/t10k-labels-idx1-ubyte.gz
    md5: ec29112dd5afa0611ce80d1b7f02629c

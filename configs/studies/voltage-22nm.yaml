description: Accuracy against the memory's voltage, as in Figs. 2 to 5 of Zhang et al., DATE 2022
# The limits cut only MNIST's training set, and the test sets of MNIST and HAR.
dataset: {train_limit: 15000, test_limit: 1600}
model: {encoder: id-level, levels: 100, bits: 32}
trials: 3
sweep:
  dataset.name: [isolet, cardio10, har, mnist]
  model.dimensions: [10000, 5000]
  memory.protection: [none, word-mask, bit-mask]
  memory.voltage: [0.8, 0.7, 0.65, {from: 0.60, to: 0.35, step: 0.01}]

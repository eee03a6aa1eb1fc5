description: The least on-chip energy that is 92% accurate, over encoder, size, pruning and protection.
dataset: {name: isolet, validation: 0.2}
model: {margin: 0.05}
memory: {voltage: vmin}
platform: {memory.banks: auto}
sweep:
  model.encoder: [locality, banded, sparse, dense]
  model.dimensions: [2000, 4000]
  model.prune.fraction: [0, 0.5, 0.7, 0.8, 0.85, 0.9]
  model.bits: [1, 2, 3, 4]
  memory.protection: [none, word-mask, bit-mask]
goal: {min_accuracy: 0.92}

description: The least memory energy that is 93% accurate, over encoder, size, pruning and protection.
dataset: {name: isolet}
model: {margin: 0.05, prune: {metric: greedy}}
memory: {voltage: vmin}
sweep:
  model.encoder: [locality, banded, sparse, dense]
  model.dimensions: [2000, 4000]
  model.prune.fraction: [0, 0.5, 0.7, 0.8, 0.85, 0.9]
  model.bits: [1, 2, 3, 4]
  memory.protection: [none, word-mask, bit-mask]
goal: {min_accuracy: 0.93, minimize: memory-energy}

description: Accuracy against voltage for each kind of masking, with the model of Zhang et al.
dataset: {name: isolet}
model: {encoder: id-level, dimensions: 10000, bits: 32}
trials: 10
sweep:
  memory.protection: [none, word-mask, bit-mask]
  memory.voltage: {from: 0.60, to: 0.35, step: 0.01}
goal: {max_loss: 0.01, minimize: memory-energy}

description: What share of 1,000 chips stays within one point of accuracy, at each voltage?
dataset: {name: isolet}
model: {encoder: locality, bits: 8}
memory: {faults: permanent}
trials: 1000
sweep:
  memory.voltage: {from: 0.60, to: 0.35, step: 0.01}
goal: {max_loss: 0.01, min_yield: 0.99}

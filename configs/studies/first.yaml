description: How far can the memory's voltage fall, by word width and protection?
dataset: {name: fashion-mnist, train_limit: 20000, test_limit: 2000}
model: {epochs: 10}
trials: 5
sweep:
  model.bits: [1, 8, 16]
  memory.protection: [none, word-mask, bit-mask]
  memory.voltage: [0.8, 0.5, 0.42, 0.38]
goal: {max_loss: 0.01}

description: How much does each bit of a word matter, when it alone fails?
dataset: {name: isolet}
model: {bits: 8}
sweep:
  memory.voltage: [0.42, 0.39, 0.36]
  memory.bit_positions: [0, 1, 2, 3, 4, 5, 6, 7]

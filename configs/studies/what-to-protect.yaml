description: Which protection reaches the least memory energy, each at the lowest voltage that meets the goal?
dataset: {name: isolet}
model: {bits: 8}
memory: {voltage: vmin}
sweep:
  cases:
    - {memory.protection: [none, word-mask, bit-mask]}
    - {memory.protection: [parity, secded], memory.ecc_bits: [word, 64]}
    - {memory.protection: none, memory.safe_bits: [1, 2, 3]}
goal: {max_loss: 0.01, minimize: memory-energy}

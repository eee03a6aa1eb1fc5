description: The same sweep with 16-bit words, as in Figs. 3 and 5 of Zhang et al., DATE 2022
model: {encoder: id-level, levels: 100, dimensions: 10000, bits: 16}
trials: 3
sweep:
  dataset.name: [isolet, cardio10]
  memory.protection: [none, word-mask, bit-mask]
  memory.voltage: [0.8, 0.7, 0.65, {from: 0.60, to: 0.35, step: 0.01}]

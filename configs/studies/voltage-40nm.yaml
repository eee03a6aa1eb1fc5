description: ISOLET in 16-bit words of 40 nm SRAM, as in Fig. 5 of Zhang et al., DATE 2022
dataset: isolet
model: {encoder: id-level, levels: 100, dimensions: 10000, bits: 16}
platform: {curve: 40nm}
trials: 3
sweep:
  memory.protection: [none, word-mask, bit-mask]
  memory.voltage: [0.8, 0.77, {from: 0.75, to: 0.45, step: 0.05}]

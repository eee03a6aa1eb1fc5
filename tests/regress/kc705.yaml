description: Guards the timing and energy of every module on the kc705 preset.
dataset: {synthetic: {features: 100, classes: 6, samples: 400}}
model: {dimensions: 1000, epochs: 2}
platform: {preset: kc705}
trials: 1
sweep:
  cases:
    - {model.encoder: locality, model.bits: 1}
    - {model.encoder: sparse, model.bits: 5, memory.protection: secded}
    - {model.encoder: id-level, model.bits: 32, memory.protection: bit-mask}

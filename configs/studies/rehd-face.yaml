description: The designs of rehd-efficiency.yaml on synthetic data of the shape of FACE, for time and energy only
platform: {preset: kc705, trainer: {word_bits: 16}}
dataset: {synthetic: {features: 608, classes: 2, samples: 5000}}
model: {quantizer: clip, keep: last}
memory: {norms: stored}
trials: 1
sweep:
  cases:
    - {model.encoder: id-level, model.dimensions: 10000, model.levels: 32, model.encoded_bits: 8, model.bits: 32}
    - {model.encoder: locality, model.dimensions: 4000, model.bits: [1, 2, 3, 4, 5, 8, 16, 32]}
    # The full-precision model of Figs. 5 and 14, on an engine that multiplies.
    - {model.encoder: locality, model.dimensions: 4000, model.bits: 32, platform.search.query_bits: 32}

description: ReHD against its ID-level baseline on the KC705, as in Figs. 1, 5, 10 and 12 to 14 of Morris et al.
platform: {preset: kc705, trainer: {word_bits: 16}}
model: {quantizer: clip, keep: last}
memory: {norms: stored}
trials: 1
sweep:
  dataset.name: [isolet, har, cardio, iot]
  cases:
    - {model.encoder: id-level, model.dimensions: 10000, model.levels: 32, model.encoded_bits: 8, model.bits: 32}
    - {model.encoder: locality, model.dimensions: 4000, model.bits: [1, 2, 3, 4, 5, 8, 16, 32]}
    # The full-precision model of Figs. 5 and 14, on an engine that multiplies.
    - {model.encoder: locality, model.dimensions: 4000, model.bits: 32, platform.search.query_bits: 32}

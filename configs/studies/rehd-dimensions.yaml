description: Accuracy against dimensions, as in Fig. 9 of Morris et al.
model: {quantizer: clip}
trials: 1
sweep:
  dataset.name: [isolet, har, cardio, iot]
  model.dimensions: [1000, 2000, 4000, 7000, 10000]
  cases:
    - {model.encoder: locality, model.bits: 1}
    - {model.encoder: id-level, model.levels: 32, model.encoded_bits: 8, model.bits: 32}
    - {model.encoder: id-level, model.levels: 32, model.binarize: true, model.bits: 1, model.epochs: 0}

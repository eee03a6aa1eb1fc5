description: Encoding against the number of features, as in Fig. 11 of Morris et al.
platform: kc705
dataset: {synthetic: {classes: 2, samples: 1000}}
model: {quantizer: clip, epochs: 1, keep: last}
memory: {norms: stored}
trials: 1
sweep:
  dataset.synthetic.features: {from: 100, to: 600, step: 100}
  cases:
    - {model.encoder: id-level, model.dimensions: 10000, model.levels: 32, model.encoded_bits: 8, model.binarize: [false, true], model.bits: 32}
    - {model.encoder: locality, model.dimensions: 4000, model.bits: 1}

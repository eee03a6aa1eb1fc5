description: Accuracy and time against the dimensions dropped, as in Table II of Morris et al.
platform: kc705
model: {encoder: locality, dimensions: 4000, bits: 32}
memory: {norms: stored}
trials: 1
sweep:
  dataset.name: [isolet, har, cardio, iot]
  cases:
    - {model.prune.metric: [abs, variance], model.prune.fraction: [0, 0.2, 0.4, 0.6, 0.7, 0.8, 0.9, 0.95]}
    # Its cost grows with the square of the dimensions kept.
    - {model.prune.metric: greedy, model.prune.fraction: [0.6, 0.7, 0.8, 0.9, 0.95]}

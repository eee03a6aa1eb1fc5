description: The shape and the clock of the chip of Menon et al. (TBioCAS 2022), to compare its energy.
dataset: {synthetic: {features: 214, classes: 4, samples: 200}}
model: {encoder: id-level, dimensions: 2000, levels: 3, binarize: true, bits: 1}
platform: {preset: fdx22-edge, clock_mhz: 0.909, encoder.lanes: 500}
goal: {fresh_seeds: 0}

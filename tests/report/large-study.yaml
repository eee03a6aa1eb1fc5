description: 10,000 quick points, for timing how fast a report opens.
dataset: {synthetic: {features: 16, classes: 3, samples: 100}}
model: {epochs: 1}
trials: 1
sweep:
  model.dimensions: [64, 128, 192, 256, 320]
  model.bits: [1,2,3,4,5,6,7,8,12,16]
  memory.protection: [none, word-mask, bit-mask, parity]
  memory.voltage: {from: 0.595, to: 0.35, step: 0.005}

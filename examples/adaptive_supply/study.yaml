description: The batch of the example beside it. Set memory.voltage to the supply that it prints.
dataset: {synthetic: {features: 64, classes: 10, samples: 200}}
model: {dimensions: 1000, bits: 8}
memory: {protection: bit-mask, faults: permanent}
platform: {preset: fdx22, input: stream}
trials: 1
goal: {fresh_seeds: 0}

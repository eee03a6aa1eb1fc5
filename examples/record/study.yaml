description: The cheapest chip for the model of MNIST that train.py saves as model.npz.
model: {import: model.npz}
memory: {sites: [classes, items]}
platform: {preset: fdx22-edge, clock_mhz: max}
sweep:
  platform.encoder.adder_lanes: [25, 75]
  platform.logic_voltage: [0.4, 0.5, 0.6, 0.8]
  cases:
    - {memory.cells: sram, memory.voltage: [nominal, vmin]}
    - {memory.cells: latch, memory.voltage: [0.4, 0.5]}
goal: {max_loss: 0.001}

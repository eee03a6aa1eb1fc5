description: The least power that recognises activities at 50 Hz with 92% accuracy.
dataset: {name: har, validation: 0.2}
model: {dimensions: 4000, margin: 0.1}
memory: {norms: stored}
platform: {preset: fdx22-edge}
workload: {rate_hz: 50}
sweep:
  model.encoder: [locality, banded]
  model.prune.fraction: [0.7, 0.9, 0.95]
  model.bits: [1, 2, 4]
  platform.logic_voltage: [0.4, 0.5, 0.6, 0.8]
  platform.clock_mhz: [1, max]
  cases:
    - {memory.cells: sram, memory.voltage: [nominal, vmin]}
    - {memory.cells: latch, memory.voltage: [0.4, 0.5]}
goal: {min_accuracy: 0.92, max_latency_s: 20ms, minimize: power}

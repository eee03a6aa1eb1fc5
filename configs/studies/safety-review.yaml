description: The smallest design that is silently wrong in at most 1 inference of 1,000, under each kind of fault.
dataset: {name: cardio}
model: {dimensions: 2000, bits: 8}
platform: {input: stream, search: {lanes: 128}, memory: {interleave: 2}}
memory:
  # The rates are assumed, and harsh enough to tell the protections apart. Put in your own.
  ber: 2e-5
  defect: {shape: column, count: 1, effect: stuck-at-1}
  upset: {bits: 2, rate_per_bit_s: 1e-8, scrub_s: 1 h}
  vulnerability: true
sweep:
  memory.protection: [none, word-mask, bit-mask, parity, secded]
  memory.faults: [transient, permanent, defect, upset]
goal: {max_loss: 0.01, max_silent_rate: 1e-3, minimize: area}

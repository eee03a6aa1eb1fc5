# What the ReHD paper reports, and how to measure the same. docs/claims.md explains the keys.
format: 1
citation: "Morris et al.: ReHD, against an ID-level baseline on the KC705"
energy: chip-dynamic

experiments:
  efficiency:
    study: ../studies/rehd-efficiency.yaml
    quick: &quick [dataset.train_limit=1500, dataset.test_limit=500]
  face: {study: ../studies/rehd-face.yaml, quick: *quick}
  encoding: {study: ../studies/rehd-encoding.yaml, quick: dataset.synthetic.samples=300}
  dimensions:
    study: ../studies/rehd-dimensions.yaml
    quick: [dataset.train_limit=1500, dataset.test_limit=500, "sweep.model.dimensions=[1000, 4000, 10000]"]
  pruning:
    study: ../studies/rehd-pruning.yaml
    quick: [dataset.train_limit=600, dataset.test_limit=500]

fit:
  - platform.encoder.adder_lanes
  - platform.trainer.lanes
  - platform.search.hamming_lanes

x-points:
  - &baseline {experiment: [efficiency, face], model.encoder: id-level}
  - &rehd {model.encoder: locality, model.bits: 1}
  - &adding {platform.search.query_bits: ["", auto]}
  - &unquantized {<<: *adding, experiment: [efficiency, face], model.encoder: locality, model.bits: 32}
  - &full_precision {<<: *unquantized, platform.search.query_bits: 32}
  - &integer_encoder {experiment: encoding, model.encoder: id-level, model.binarize: false}
  - &rehd_encoder {model.encoder: locality, model.binarize: ""}
  - &unpruned {model.prune.metric: "", model.prune.fraction: 0}

x-quantities:
  - &search [infer.search.energy_j, infer.guard.energy_j, infer.memory.energy_j]
  - &bundling [train.trainer.energy_j, train.guard.energy_j, train.memory.energy_j]
  - &all_three [encode.encoder.energy_j, train.trainer.energy_j, train.guard.energy_j, train.memory.energy_j,
                infer.search.energy_j, infer.guard.energy_j, infer.memory.energy_j]

x-claims:
  - &gain {sensitivity: true, where: *baseline, over: {where: *rehd}}
  - &encoding_gain
    sensitivity: true
    where: {<<: *integer_encoder, dataset.synthetic.features: 600}
    over: {where: *rehd_encoder}
    note: "Fig. 11, at 600 synthetic features."
  - &speedup {tolerance: 10%, role: calibrated}
  - &energy {tolerance: 25%, or_within_2x: true}
  - &bits {<<: *energy, sensitivity: true, value: *search, where: *full_precision}
  - &loss {tolerance: 0.01, value: accuracy, note: "Fig. 13."}
  - &size
    tolerance: 10%
    value: retrain.ddr_bytes
    over: {value: encode.ddr_bytes}
    note: "The DDR traffic of an encoding over that of its 500 synthetic features."
  - &table2
    tolerance: 0.01
    value: accuracy
    minus: {where: *unpruned}
    note: "Table II: the change in accuracy, without FACE."
  - &greedy
    <<: *table2
    at_least: true
    note: "Not the paper's metric: greedy selection, with Table II's variance row as a floor."

x-causes:
  - &linear
    "Fig. 14: the search and its memory, against 32 bits with multipliers. FACE is synthetic. Reading,
    registering and adding a word cost in proportion to its width, and DSP slices add too little. With
    multipliers of standard cells, the three ratios come to 71, 53 and 19."
  - &shares
    "Fig. 5, at 32 bits with multipliers. FACE is synthetic. An engine that only adds and subtracts comes
    nearer to the paper's shares, but is further from its Fig. 14."
  - &milder
    "Table II, without FACE. Ranking by absolute sums costs less accuracy here than in the paper, which
    gives neither its window nor the width of its words."
  - &runs
    "Table II, without FACE. Neighbouring dimensions share all but one term, so ranking by variance keeps
    runs of near copies. Greedy selection avoids them."

claims:
  - <<: [*speedup, *encoding_gain]
    name: rehd.speedup.encode
    paper: 22.7
    value: encode.time_s
  - <<: [*speedup, *gain]
    name: rehd.speedup.train
    paper: 9.8
    value: train.time_s
    note: "Fig. 10. FACE is synthetic."
  - <<: [*speedup, *gain]
    name: rehd.speedup.retrain
    paper: 7.9
    value: retrain.time_s
    note: "Fig. 12a. FACE is synthetic."
  - <<: [*speedup, *gain]
    name: rehd.speedup.infer
    paper: 6.1
    value: latency_s
    note: "Fig. 12b: the latency of a single query. FACE is synthetic."

  - <<: [*energy, *encoding_gain]
    name: rehd.energy.encode
    paper: 282
    value: encode.energy_j
    expect: within-2x
    note: >-
      Fig. 11, at 600 synthetic features. The locality encoder pays for a selector of its features
      and for three adders a dimension.
  - <<: [*energy, *gain]
    name: rehd.energy.train
    paper: 64.1
    value: train.energy_j
    note: "Fig. 10. FACE is synthetic."
  - <<: [*energy, *gain]
    name: rehd.energy.retrain
    paper: 61.6
    value: retrain.energy_j
    note: "Fig. 12a. FACE is synthetic."
  - <<: [*energy, *gain]
    name: rehd.energy.infer
    paper: 43.8
    value: infer.energy_j
    expect: not-reproduced
    note: >-
      Fig. 12b. FACE is synthetic. Encoding is much of the baseline's energy here, so its gain
      lifts that of the query. With the chip's static power counted the ratio is within 2x, but
      that of retraining is not.
  - <<: *bits
    name: rehd.energy.bits1
    paper: 150
    over: {where: {<<: *adding, model.bits: 1}}
    expect: not-reproduced
    note: *linear
  - <<: *bits
    name: rehd.energy.bits2
    paper: 93
    over: {where: {<<: *adding, model.bits: 2}}
    expect: not-reproduced
    note: *linear
  - <<: *bits
    name: rehd.energy.bits5
    paper: 15
    over: {where: {<<: *adding, model.bits: 5}}
    expect: not-reproduced
    note: *linear

  - <<: *energy
    name: rehd.before.encode_over_train
    paper: 4.7
    value: encode.encoder.energy_j
    where: *baseline
    over: {value: *bundling}
    expect: not-reproduced
    note: >-
      Fig. 1. FACE is synthetic. The baseline's bundling is one read, add and write of a class,
      and the paper's seems to cost more.
  - <<: *energy
    name: rehd.before.encode_over_search
    paper: 3.8
    value: encode.encoder.energy_j
    where: *baseline
    over: {value: *search}
    expect: within-2x
    note: >-
      Fig. 1. FACE is synthetic. The ratio differs forty-fold from one data set to another, so its mean
      follows the set with the most features to a class.
  - <<: *energy
    name: rehd.after.train_share
    paper: 0.43
    value: *bundling
    where: *full_precision
    over: {value: *all_three}
    expect: not-reproduced
    note: *shares
  - <<: *energy
    name: rehd.after.search_share
    paper: 0.55
    value: *search
    where: *full_precision
    over: {value: *all_three}
    expect: within-2x
    note: *shares

  - <<: *size
    name: rehd.size.integer_baseline
    paper: 20
    where: {<<: *integer_encoder, dataset.synthetic.features: 500}
  - <<: *size
    name: rehd.size.binary_baseline
    paper: 2.5
    where: {<<: *integer_encoder, model.binarize: true, dataset.synthetic.features: 500}
  - <<: *size
    name: rehd.size.rehd
    paper: 1
    where: {<<: *rehd_encoder, experiment: encoding, dataset.synthetic.features: 500}

  - name: rehd.accuracy.lead_over_integer
    paper: 0
    tolerance: 0.01
    value: accuracy
    where: {<<: *rehd, experiment: dimensions, model.dimensions: 4000}
    minus: {where: {model.encoder: id-level, model.dimensions: 10000, model.bits: 32}}
    expect: not-reproduced
    note: >-
      Fig. 9: one bit and 4,000 dimensions against 32 bits and 10,000, without FACE. Most of the
      gap is the cost of one-bit words, which the paper's own Fig. 13 puts at up to 1.8 points.
  - name: rehd.accuracy.lead_over_binary
    paper: 0.115
    tolerance: 0.01
    value: accuracy
    where: {<<: *rehd, experiment: dimensions, model.dimensions: 4000}
    minus: {where: {model.encoder: id-level, model.dimensions: 10000}}
    expect: not-reproduced
    note: >-
      Fig. 9, without FACE. The paper does not say how it trained the binary baseline; this one
      has a single pass and no retraining.
  - <<: *loss
    name: rehd.loss.isolet.bits1
    paper: 0.018
    where: {<<: *unquantized, dataset: isolet}
    minus: {where: {model.bits: 1}}
    expect_quick: not-reproduced
  - <<: *loss
    name: rehd.loss.isolet.bits2
    paper: 0.0025
    where: {<<: *unquantized, dataset: isolet}
    minus: {where: {model.bits: 2}}
    expect: not-reproduced
    note: >-
      Fig. 13. Clipped to two bits, most words saturate, and the model is little better than its
      signs. Scaling it first, which the paper does not mention, closes the gap.
  - <<: *loss
    name: rehd.loss.bits5
    paper: 0
    where: {<<: *unquantized, experiment: efficiency}
    minus: {where: {model.bits: 5}}
    note: "Fig. 13, without FACE."

  - {<<: *table2, name: rehd.prune.abs.20, paper: 0.38%,
     where: {model.prune.metric: abs, model.prune.fraction: 20%}, expect_quick: not-reproduced}
  - {<<: *table2, name: rehd.prune.abs.40, paper: 0%,
     where: {model.prune.metric: abs, model.prune.fraction: 40%}}
  - {<<: *table2, name: rehd.prune.abs.60, paper: -0.54%,
     where: {model.prune.metric: abs, model.prune.fraction: 60%}, expect_quick: not-reproduced}
  - {<<: *table2, name: rehd.prune.abs.70, paper: -4.1%,
     where: {model.prune.metric: abs, model.prune.fraction: 70%}, expect: not-reproduced, note: *milder}
  - {<<: *table2, name: rehd.prune.abs.80, paper: -5.64%,
     where: {model.prune.metric: abs, model.prune.fraction: 80%}, expect: not-reproduced, note: *milder}
  - {<<: *table2, name: rehd.prune.abs.90, paper: -9.6%,
     where: {model.prune.metric: abs, model.prune.fraction: 90%}, expect: not-reproduced, note: *milder}
  - {<<: *table2, name: rehd.prune.abs.95, paper: -14.2%,
     where: {model.prune.metric: abs, model.prune.fraction: 95%}, expect: not-reproduced, note: *milder}
  - {<<: *table2, name: rehd.prune.variance.20, paper: 0.4%,
     where: {model.prune.metric: variance, model.prune.fraction: 20%}}
  - {<<: *table2, name: rehd.prune.variance.40, paper: 0%,
     where: {model.prune.metric: variance, model.prune.fraction: 40%}}
  - {<<: *table2, name: rehd.prune.variance.60, paper: 0%,
     where: {model.prune.metric: variance, model.prune.fraction: 60%}, expect: not-reproduced, note: *runs}
  - {<<: *table2, name: rehd.prune.variance.70, paper: 0%,
     where: {model.prune.metric: variance, model.prune.fraction: 70%}, expect: not-reproduced, note: *runs}
  - {<<: *table2, name: rehd.prune.variance.80, paper: -0.3%,
     where: {model.prune.metric: variance, model.prune.fraction: 80%}, expect: not-reproduced, note: *runs}
  - {<<: *table2, name: rehd.prune.variance.90, paper: -0.8%,
     where: {model.prune.metric: variance, model.prune.fraction: 90%}, expect: not-reproduced, note: *runs}
  - {<<: *table2, name: rehd.prune.variance.95, paper: -4.4%,
     where: {model.prune.metric: variance, model.prune.fraction: 95%}, expect: not-reproduced, note: *runs}
  - {<<: *greedy, name: rehd.prune.greedy.60, paper: 0%,
     where: {model.prune.metric: greedy, model.prune.fraction: 60%}}
  - {<<: *greedy, name: rehd.prune.greedy.70, paper: 0%,
     where: {model.prune.metric: greedy, model.prune.fraction: 70%}}
  - {<<: *greedy, name: rehd.prune.greedy.80, paper: -0.3%,
     where: {model.prune.metric: greedy, model.prune.fraction: 80%}}
  - {<<: *greedy, name: rehd.prune.greedy.90, paper: -0.8%,
     where: {model.prune.metric: greedy, model.prune.fraction: 90%}}
  - {<<: *greedy, name: rehd.prune.greedy.95, paper: -4.4%,
     where: {model.prune.metric: greedy, model.prune.fraction: 95%}}
  - name: rehd.pruned_speedup
    paper: 5
    tolerance: 10%
    value: infer.time_s
    where: *unpruned
    over: {where: {model.prune.metric: variance, model.prune.fraction: 80%}}
    expect: not-reproduced
    note: >-
      Inference with 80% of the dimensions dropped, without FACE. The pipeline's depth, the
      encoder's slide and the fetch of the features do not shrink, which shows where there are two or three classes.

x-figures:
  - &ratios {x: {title: Phase or width}, y: {title: Ratio, logarithmic: true}}
  - &by_dimensions
    x: {title: Dimensions}
    y: {title: Accuracy, unit: "%"}
    against: model.dimensions
    value: accuracy
    curves:
      - {name: ReHD, where: *rehd}
      - {name: "Baseline, integer", where: {model.encoder: id-level, model.bits: 32}}
      - {name: "Baseline, binary", where: {model.encoder: id-level, model.bits: 1}}
  - &by_features
    x: {title: Features}
    against: dataset.synthetic.features
    where: {experiment: encoding}
    curves:
      - {name: ReHD, where: *rehd_encoder}
      - {name: Baseline, where: *integer_encoder}
  - &by_bits {x: {title: Bits a word, logarithmic: true}, against: model.bits}

figures:
  - title: "Morris et al., Figs. 10 to 12: ReHD against the baseline"
    text: The speed-ups are calibrated and the energies predicted. FACE is synthetic.
    panels:
      - {<<: *ratios, title: Speed-up, claims: rehd.speedup.}
      - {<<: *ratios, title: Energy saved, claims: rehd.energy.}
      - {<<: *by_features, title: Time to encode, value: encode.time_s, y: {title: Time, unit: s, logarithmic: true}}
      - {<<: *by_features, title: Energy to encode, value: encode.energy_j, y: {title: Energy, unit: J, logarithmic: true}}
  - title: "Morris et al., Figs. 1 and 5: where the energy goes"
    panels:
      - {title: The baseline, claims: rehd.before., x: {title: Modules}, y: {title: Ratio}}
      - {title: ReHD at 32 bits, claims: rehd.after., x: {title: Module}, y: {title: Share, unit: "%"}}
  - title: "Morris et al., Fig. 9: accuracy against dimensions"
    text: The paper's text gives no values for these curves.
    panels:
      - {<<: *by_dimensions, title: ISOLET, where: {experiment: dimensions, dataset: isolet}}
      - {<<: *by_dimensions, title: HAR, where: {experiment: dimensions, dataset: har}}
      - {<<: *by_dimensions, title: CARDIO, where: {experiment: dimensions, dataset: cardio}}
      - {<<: *by_dimensions, title: IoT, where: {experiment: dimensions, dataset: iot}}
  - title: "Morris et al., Figs. 13 and 14: the bits of a word"
    panels:
      - <<: *by_bits
        title: Accuracy against 32 bits
        y: {title: Change, unit: points}
        value: accuracy
        where: *unquantized
        minus: {where: {model.bits: 32}}
        curves:
          - {name: ISOLET, where: {dataset: isolet}, paper: {1: -1.8%, 2: -0.25%, 5: 0}}
          - {name: HAR, where: {dataset: har}}
          - {name: CARDIO, where: {dataset: cardio}}
          - {name: IoT, where: {dataset: iot}}
      - <<: *by_bits
        title: Energy of the search against 32 bits
        y: {title: Share, unit: "%", logarithmic: true}
        value: *search
        where: *unquantized
        over: {where: *full_precision}
        curves:
          - {name: Mean, paper: {1: 0.00667, 2: 0.0108, 5: 0.0667}}
  - title: "Morris et al., Table II: dropping dimensions"
    panels:
      - title: The mean of four data sets
        x: {title: Dimensions dropped, unit: "%"}
        y: {title: Change in accuracy, unit: points}
        against: model.prune.fraction
        value: accuracy
        minus: {where: *unpruned}
        curves:
          - name: abs
            where: {model.prune.metric: abs}
            paper: {20%: 0.38%, 40%: 0%, 60%: -0.54%, 70%: -4.1%, 80%: -5.64%, 90%: -9.6%, 95%: -14.2%}
          - name: variance
            where: {model.prune.metric: variance}
            paper: {20%: 0.4%, 40%: 0%, 60%: 0%, 70%: 0%, 80%: -0.3%, 90%: -0.8%, 95%: -4.4%}
          - name: greedy
            where: {model.prune.metric: greedy}

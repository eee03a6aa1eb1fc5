# What the voltage-scaling paper reports, and how to measure the same. docs/claims.md explains
# the keys. Values that its text does not print were read from the vector paths of its figures.
format: 1
citation: "Zhang et al., DATE 2022: voltage scaling of the associative memory"

experiments:
  int32:
    study: ../studies/voltage-22nm.yaml
    quick: &quick [dataset.train_limit=3000, dataset.test_limit=500, trials=1]
  int16: {study: ../studies/voltage-int16.yaml, quick: *quick}
  40nm: {study: ../studies/voltage-40nm.yaml, quick: *quick}

x-claims:
  - &fig4
    tolerance: 0.03
    value: memory_saving
    note: "Fig. 4: the mean over four data sets and both lengths."
  - &fig5
    tolerance: 0.03
    value: memory_saving
    note: "Fig. 5: ISOLET in 16 bits."
  - &inferred
    <<: *fig5
    role: calibrated
    note: "Fig. 5: the 40 nm error rates are inferred from these very bars."
  - &vmin
    tolerance: 0.02
    value: voltage_v
    max_loss: 0.01
    note: "Figs. 2 and 3: the lowest voltage at and above which the loss is within 1 point."
  - &clean
    tolerance: 0.02
    value: accuracy
    note: "Fig. 2: the accuracy without faults."

x-causes:
  - &no_loss
    "With no loss allowed, one prediction changed by chance decides the voltage, here and in the paper."
  - &coarse
    "The rates are inferred from these very bars, at steps of 50 mV, and the loss crosses its limit one
    step from the paper's."
  - &knee
    "The loss crosses 1 point 20 to 40 mV below the paper's voltage. The likely cause is the model: the
    paper's is more accurate, and its training is not described."
  - &cardio
    "The authors' public code has a 90/10 split with 23 columns; this is a seeded 80/20 split of the 21
    features."

claims:
  - {<<: *fig4, name: voltage.saving.none.loss0, paper: 0.4537, max_loss: 0%,
     where: {experiment: int32, memory.protection: none},
     expect: not-reproduced, note: *no_loss}
  - {<<: *fig4, name: voltage.saving.none.loss1, paper: 0.4758, max_loss: 1%,
     where: {experiment: int32, memory.protection: none}}
  - {<<: *fig4, name: voltage.saving.none.loss2, paper: 0.5036, max_loss: 2%,
     where: {experiment: int32, memory.protection: none}}
  - {<<: *fig4, name: voltage.saving.none.loss3, paper: 0.5163, max_loss: 3%,
     where: {experiment: int32, memory.protection: none}}
  - {<<: *fig4, name: voltage.saving.none.loss4, paper: 0.5245, max_loss: 4%,
     where: {experiment: int32, memory.protection: none}}
  - {<<: *fig4, name: voltage.saving.none.loss5, paper: 0.5304, max_loss: 5%,
     where: {experiment: int32, memory.protection: none}}
  - {<<: *fig4, name: voltage.saving.word-mask.loss0, paper: 0.4243, max_loss: 0%,
     where: {experiment: int32, memory.protection: word-mask},
     expect_quick: not-reproduced}
  - {<<: *fig4, name: voltage.saving.word-mask.loss1, paper: 0.6226, max_loss: 1%,
     where: {experiment: int32, memory.protection: word-mask}}
  - {<<: *fig4, name: voltage.saving.word-mask.loss2, paper: 0.6419, max_loss: 2%,
     where: {experiment: int32, memory.protection: word-mask}}
  - {<<: *fig4, name: voltage.saving.word-mask.loss3, paper: 0.6533, max_loss: 3%,
     where: {experiment: int32, memory.protection: word-mask}}
  - {<<: *fig4, name: voltage.saving.word-mask.loss4, paper: 0.6621, max_loss: 4%,
     where: {experiment: int32, memory.protection: word-mask}}
  - {<<: *fig4, name: voltage.saving.word-mask.loss5, paper: 0.6683, max_loss: 5%,
     where: {experiment: int32, memory.protection: word-mask}}
  - {<<: *fig4, name: voltage.saving.bit-mask.loss0, paper: 0.5132, max_loss: 0%,
     where: {experiment: int32, memory.protection: bit-mask},
     expect_quick: not-reproduced}
  - {<<: *fig4, name: voltage.saving.bit-mask.loss1, paper: 0.7247, max_loss: 1%,
     where: {experiment: int32, memory.protection: bit-mask}}
  - {<<: *fig4, name: voltage.saving.bit-mask.loss2, paper: 0.7467, max_loss: 2%,
     where: {experiment: int32, memory.protection: bit-mask}}
  - {<<: *fig4, name: voltage.saving.bit-mask.loss3, paper: 0.7563, max_loss: 3%,
     where: {experiment: int32, memory.protection: bit-mask}}
  - {<<: *fig4, name: voltage.saving.bit-mask.loss4, paper: 0.7582, max_loss: 4%,
     where: {experiment: int32, memory.protection: bit-mask}}
  - {<<: *fig4, name: voltage.saving.bit-mask.loss5, paper: 0.7600, max_loss: 5%,
     where: {experiment: int32, memory.protection: bit-mask}}

  - {<<: *fig5, name: voltage.22nm.none.loss0, paper: 0.5611, max_loss: 0%,
     where: {experiment: int16, dataset: isolet, memory.protection: none},
     expect: not-reproduced, note: *no_loss}
  - {<<: *fig5, name: voltage.22nm.none.loss1, paper: 0.6400, max_loss: 1%,
     where: {experiment: int16, dataset: isolet, memory.protection: none},
     expect_quick: not-reproduced}
  - {<<: *fig5, name: voltage.22nm.none.loss2, paper: 0.6548, max_loss: 2%,
     where: {experiment: int16, dataset: isolet, memory.protection: none},
     expect_quick: not-reproduced}
  - {<<: *fig5, name: voltage.22nm.word-mask.loss0, paper: 0.5768, max_loss: 0%,
     where: {experiment: int16, dataset: isolet, memory.protection: word-mask},
     expect: not-reproduced, note: *no_loss}
  - {<<: *fig5, name: voltage.22nm.word-mask.loss1, paper: 0.6588, max_loss: 1%,
     where: {experiment: int16, dataset: isolet, memory.protection: word-mask},
     expect: not-reproduced, note: *knee}
  - {<<: *fig5, name: voltage.22nm.word-mask.loss2, paper: 0.6891, max_loss: 2%,
     where: {experiment: int16, dataset: isolet, memory.protection: word-mask}}
  - {<<: *fig5, name: voltage.22nm.bit-mask.loss0, paper: 0.6891, max_loss: 0%,
     where: {experiment: int16, dataset: isolet, memory.protection: bit-mask},
     expect: not-reproduced, note: *no_loss}
  - {<<: *fig5, name: voltage.22nm.bit-mask.loss1, paper: 0.7587, max_loss: 1%,
     where: {experiment: int16, dataset: isolet, memory.protection: bit-mask}}
  - {<<: *fig5, name: voltage.22nm.bit-mask.loss2, paper: 0.7716, max_loss: 2%,
     where: {experiment: int16, dataset: isolet, memory.protection: bit-mask}}
  - {<<: *inferred, name: voltage.40nm.none.loss0, paper: 0.0736, max_loss: 0%,
     where: {experiment: 40nm, memory.protection: none},
     expect_quick: not-reproduced}
  - {<<: *inferred, name: voltage.40nm.none.loss1, paper: 0.1211, max_loss: 1%,
     where: {experiment: 40nm, memory.protection: none},
     expect_quick: not-reproduced}
  - {<<: *inferred, name: voltage.40nm.none.loss2, paper: 0.2344, max_loss: 2%,
     where: {experiment: 40nm, memory.protection: none},
     expect_quick: not-reproduced}
  - {<<: *inferred, name: voltage.40nm.word-mask.loss0, paper: 0.0086, max_loss: 0%,
     where: {experiment: 40nm, memory.protection: word-mask},
     expect: not-reproduced, note: *no_loss}
  - {<<: *inferred, name: voltage.40nm.word-mask.loss1, paper: 0.2553, max_loss: 1%,
     where: {experiment: 40nm, memory.protection: word-mask},
     expect: not-reproduced, note: *coarse}
  - {<<: *inferred, name: voltage.40nm.word-mask.loss2, paper: 0.3655, max_loss: 2%,
     where: {experiment: 40nm, memory.protection: word-mask}}
  - {<<: *inferred, name: voltage.40nm.bit-mask.loss0, paper: 0.1364, max_loss: 0%,
     where: {experiment: 40nm, memory.protection: bit-mask},
     expect_quick: not-reproduced}
  - {<<: *inferred, name: voltage.40nm.bit-mask.loss1, paper: 0.5594, max_loss: 1%,
     where: {experiment: 40nm, memory.protection: bit-mask},
     expect: not-reproduced, note: *coarse}
  - {<<: *inferred, name: voltage.40nm.bit-mask.loss2, paper: 0.6431, max_loss: 2%,
     where: {experiment: 40nm, memory.protection: bit-mask},
     expect: not-reproduced, note: *coarse}

  - {<<: *vmin, name: voltage.vmin.isolet.int32.none, paper: 0.59,
     where: {experiment: int32, dataset: isolet, model.dimensions: 10000, memory.protection: none}}
  - {<<: *vmin, name: voltage.vmin.isolet.int32.word-mask, paper: 0.44,
     where: {experiment: int32, dataset: isolet, model.dimensions: 10000, memory.protection: word-mask}}
  - {<<: *vmin, name: voltage.vmin.isolet.int32.bit-mask, paper: 0.37,
     where: {experiment: int32, dataset: isolet, model.dimensions: 10000, memory.protection: bit-mask}}
  - {<<: *vmin, name: voltage.vmin.cardio.int32.none, paper: 0.59,
     where: {experiment: int32, dataset: cardio10, model.dimensions: 10000, memory.protection: none}}
  - {<<: *vmin, name: voltage.vmin.cardio.int32.word-mask, paper: 0.47,
     where: {experiment: int32, dataset: cardio10, model.dimensions: 10000, memory.protection: word-mask}}
  - {<<: *vmin, name: voltage.vmin.cardio.int32.bit-mask, paper: 0.41,
     where: {experiment: int32, dataset: cardio10, model.dimensions: 10000, memory.protection: bit-mask}}
  - {<<: *vmin, name: voltage.vmin.har.int32.none, paper: 0.58,
     where: {experiment: int32, dataset: har, model.dimensions: 10000, memory.protection: none}}
  - {<<: *vmin, name: voltage.vmin.har.int32.word-mask, paper: 0.48,
     where: {experiment: int32, dataset: har, model.dimensions: 10000, memory.protection: word-mask}}
  - {<<: *vmin, name: voltage.vmin.har.int32.bit-mask, paper: 0.42,
     where: {experiment: int32, dataset: har, model.dimensions: 10000, memory.protection: bit-mask},
     expect_quick: not-reproduced}
  - {<<: *vmin, name: voltage.vmin.mnist.int32.none, paper: 0.60,
     where: {experiment: int32, dataset: mnist, model.dimensions: 10000, memory.protection: none},
     expect: not-reproduced, note: *knee}
  - {<<: *vmin, name: voltage.vmin.mnist.int32.word-mask, paper: 0.47,
     where: {experiment: int32, dataset: mnist, model.dimensions: 10000, memory.protection: word-mask},
     expect_quick: not-reproduced}
  - {<<: *vmin, name: voltage.vmin.mnist.int32.bit-mask, paper: 0.40,
     where: {experiment: int32, dataset: mnist, model.dimensions: 10000, memory.protection: bit-mask}}
  - {<<: *vmin, name: voltage.vmin.isolet.int16.none, paper: 0.48,
     where: {experiment: int16, dataset: isolet, memory.protection: none},
     expect_quick: not-reproduced}
  - {<<: *vmin, name: voltage.vmin.isolet.int16.word-mask, paper: 0.44,
     where: {experiment: int16, dataset: isolet, memory.protection: word-mask},
     expect_quick: not-reproduced}
  - {<<: *vmin, name: voltage.vmin.isolet.int16.bit-mask, paper: 0.38,
     where: {experiment: int16, dataset: isolet, memory.protection: bit-mask}}
  - {<<: *vmin, name: voltage.vmin.cardio.int16.none, paper: 0.55,
     where: {experiment: int16, dataset: cardio10, memory.protection: none}}
  - {<<: *vmin, name: voltage.vmin.cardio.int16.word-mask, paper: 0.47,
     where: {experiment: int16, dataset: cardio10, memory.protection: word-mask},
     expect: not-reproduced, note: *knee}
  - {<<: *vmin, name: voltage.vmin.cardio.int16.bit-mask, paper: 0.41,
     where: {experiment: int16, dataset: cardio10, memory.protection: bit-mask}}
  - name: voltage.vmin_mean_error
    paper: 0
    tolerance: 0.02
    mean_error_of: voltage.vmin.
    note: "The mean distance, in volts, of the 18 lowest safe voltages from the paper's."

  - {<<: *clean, name: voltage.accuracy.isolet, paper: 0.9442,
     where: {experiment: int32, dataset: isolet, model.dimensions: 10000, memory.voltage: 0.8},
     expect_quick: not-reproduced}
  - {<<: *clean, name: voltage.accuracy.cardio, paper: 0.9343,
     where: {experiment: int32, dataset: cardio10, model.dimensions: 10000, memory.voltage: 0.8},
     expect: not-reproduced, note: *cardio}
  - {<<: *clean, name: voltage.accuracy.har, paper: 0.9377,
     where: {experiment: int32, dataset: har, model.dimensions: 10000, memory.voltage: 0.8}}
  - {<<: *clean, name: voltage.accuracy.mnist, paper: 0.9104,
     where: {experiment: int32, dataset: mnist, model.dimensions: 10000, memory.voltage: 0.8},
     expect_quick: not-reproduced}

  - name: voltage.error_rate_gain
    paper: 10000
    tolerance: 0%
    at_least: true
    value: ber
    max_loss: 0.01
    where: {experiment: int32, model.dimensions: 10000, memory.protection: bit-mask}
    over: {where: {memory.protection: none}}
    note: >-
      The error rate tolerated with bit masking over that without. It is taken as a floor: the paper
      rounds the two rates to 1e-3 and 1e-7, and its own curves give 19,000 to 780,000.

x-figures:
  - &sweep
    x: {title: Supply, unit: V}
    y: {title: Accuracy, unit: "%"}
    against: memory.voltage
    value: accuracy
  - &none {name: none, where: {memory.protection: none}}
  - &word {name: word-mask, where: {memory.protection: word-mask}}
  - &bit {name: bit-mask, where: {memory.protection: bit-mask}}
  - &bars
    x: {title: Protection and points of loss}
    y: {title: Saving, unit: "%"}

figures:
  - title: "Zhang et al., Fig. 2: accuracy against voltage"
    text: The paper's values are shown for D = 10,000.
    panels:
      - <<: *sweep
        title: ISOLET, D = 10,000, 32 bits
        where: {experiment: int32, dataset: isolet, model.dimensions: 10000}
        curves:
          - <<: *none
            paper: {
              0.35: 0.0355, 0.36: 0.0396, 0.37: 0.0387, 0.38: 0.0379, 0.39: 0.0372, 0.40: 0.0387,
              0.41: 0.0384, 0.42: 0.0405, 0.43: 0.0388, 0.44: 0.0403, 0.45: 0.0380, 0.46: 0.0446,
              0.47: 0.0404, 0.48: 0.0385, 0.49: 0.1401, 0.50: 0.2547, 0.51: 0.5123, 0.52: 0.6629,
              0.53: 0.7835, 0.54: 0.8666, 0.55: 0.8863, 0.56: 0.9124, 0.57: 0.9313, 0.58: 0.9287,
              0.59: 0.9405, 0.60: 0.9442}
          - <<: *word
            paper: {
              0.35: 0.1666, 0.36: 0.3419, 0.37: 0.5513, 0.38: 0.6710, 0.39: 0.7823, 0.40: 0.8377,
              0.41: 0.8860, 0.42: 0.9124, 0.43: 0.9287, 0.44: 0.9380, 0.45: 0.9367, 0.46: 0.9402,
              0.47: 0.9425, 0.48: 0.9437, 0.49: 0.9441, 0.50: 0.9440, 0.51: 0.9450, 0.52: 0.9440,
              0.53: 0.9443, 0.54: 0.9443, 0.55: 0.9443, 0.56: 0.9443, 0.57: 0.9443, 0.58: 0.9441,
              0.59: 0.9442, 0.60: 0.9442}
          - <<: *bit
            paper: {
              0.35: 0.9092, 0.36: 0.9269, 0.37: 0.9356, 0.38: 0.9403, 0.39: 0.9412, 0.40: 0.9430,
              0.41: 0.9443, 0.42: 0.9443, 0.43: 0.9440, 0.44: 0.9443, 0.45: 0.9443, 0.46: 0.9443,
              0.47: 0.9445, 0.48: 0.9443, 0.49: 0.9443, 0.50: 0.9444, 0.51: 0.9442, 0.52: 0.9441,
              0.53: 0.9443, 0.54: 0.9442, 0.55: 0.9442, 0.56: 0.9442, 0.57: 0.9442, 0.58: 0.9442,
              0.59: 0.9442, 0.60: 0.9442}
      - <<: *sweep
        title: CARDIO, D = 10,000, 32 bits
        where: {experiment: int32, dataset: cardio10, model.dimensions: 10000}
        curves:
          - <<: *none
            paper: {
              0.35: 0.0967, 0.36: 0.0878, 0.37: 0.0925, 0.38: 0.1263, 0.39: 0.1174, 0.40: 0.1075,
              0.41: 0.1277, 0.42: 0.1207, 0.43: 0.1225, 0.44: 0.0901, 0.45: 0.0883, 0.46: 0.0981,
              0.47: 0.1113, 0.48: 0.1282, 0.49: 0.1474, 0.50: 0.2432, 0.51: 0.4845, 0.52: 0.7061,
              0.53: 0.7169, 0.54: 0.8038, 0.55: 0.8319, 0.56: 0.9160, 0.57: 0.9108, 0.58: 0.9089,
              0.59: 0.9343, 0.60: 0.9343}
          - <<: *word
            paper: {
              0.35: 0.2192, 0.36: 0.3465, 0.37: 0.5155, 0.38: 0.6451, 0.39: 0.7192, 0.40: 0.7620,
              0.41: 0.8343, 0.42: 0.8695, 0.43: 0.8803, 0.44: 0.8925, 0.45: 0.9089, 0.46: 0.9108,
              0.47: 0.9258, 0.48: 0.9277, 0.49: 0.9272, 0.50: 0.9277, 0.51: 0.9263, 0.52: 0.9310,
              0.53: 0.9310, 0.54: 0.9324, 0.55: 0.9333, 0.56: 0.9343, 0.57: 0.9343, 0.58: 0.9343,
              0.59: 0.9343, 0.60: 0.9343}
          - <<: *bit
            paper: {
              0.35: 0.8638, 0.36: 0.8864, 0.37: 0.9108, 0.38: 0.9113, 0.39: 0.9211, 0.40: 0.9192,
              0.41: 0.9258, 0.42: 0.9249, 0.43: 0.9277, 0.44: 0.9300, 0.45: 0.9310, 0.46: 0.9305,
              0.47: 0.9315, 0.48: 0.9315, 0.49: 0.9333, 0.50: 0.9338, 0.51: 0.9333, 0.52: 0.9343,
              0.53: 0.9343, 0.54: 0.9343, 0.55: 0.9343, 0.56: 0.9343, 0.57: 0.9343, 0.58: 0.9343,
              0.59: 0.9343, 0.60: 0.9343}
      - <<: *sweep
        title: HAR, D = 10,000, 32 bits
        where: {experiment: int32, dataset: har, model.dimensions: 10000}
        curves:
          - <<: *none
            paper: {
              0.35: 0.0840, 0.36: 0.0834, 0.37: 0.0794, 0.38: 0.0981, 0.39: 0.0651, 0.40: 0.0615,
              0.41: 0.0783, 0.42: 0.1427, 0.43: 0.0474, 0.44: 0.1026, 0.45: 0.0893, 0.46: 0.1157,
              0.47: 0.1282, 0.48: 0.1133, 0.49: 0.2097, 0.50: 0.3907, 0.51: 0.5545, 0.52: 0.7156,
              0.53: 0.7916, 0.54: 0.8474, 0.55: 0.9234, 0.56: 0.9365, 0.57: 0.9234, 0.58: 0.9377,
              0.59: 0.9377, 0.60: 0.9365}
          - <<: *word
            paper: {
              0.35: 0.3519, 0.36: 0.4257, 0.37: 0.4623, 0.38: 0.5913, 0.39: 0.7199, 0.40: 0.7010,
              0.41: 0.7661, 0.42: 0.7970, 0.43: 0.8304, 0.44: 0.8556, 0.45: 0.8986, 0.46: 0.9188,
              0.47: 0.9202, 0.48: 0.9317, 0.49: 0.9307, 0.50: 0.9277, 0.51: 0.9331, 0.52: 0.9362,
              0.53: 0.9374, 0.54: 0.9355, 0.55: 0.9376, 0.56: 0.9377, 0.57: 0.9378, 0.58: 0.9377,
              0.59: 0.9377, 0.60: 0.9377}
          - <<: *bit
            paper: {
              0.35: 0.7945, 0.36: 0.8144, 0.37: 0.8443, 0.38: 0.8916, 0.39: 0.9169, 0.40: 0.9181,
              0.41: 0.9246, 0.42: 0.9316, 0.43: 0.9345, 0.44: 0.9330, 0.45: 0.9363, 0.46: 0.9361,
              0.47: 0.9370, 0.48: 0.9373, 0.49: 0.9374, 0.50: 0.9377, 0.51: 0.9375, 0.52: 0.9377,
              0.53: 0.9376, 0.54: 0.9376, 0.55: 0.9377, 0.56: 0.9377, 0.57: 0.9377, 0.58: 0.9377,
              0.59: 0.9377, 0.60: 0.9377}
      - <<: *sweep
        title: MNIST, D = 10,000, 32 bits
        where: {experiment: int32, dataset: mnist, model.dimensions: 10000}
        curves:
          - <<: *none
            paper: {
              0.35: 0.0907, 0.36: 0.1013, 0.37: 0.0991, 0.38: 0.1017, 0.39: 0.0988, 0.40: 0.1015,
              0.41: 0.1064, 0.42: 0.0989, 0.43: 0.1042, 0.44: 0.1050, 0.45: 0.1086, 0.46: 0.0990,
              0.47: 0.1076, 0.48: 0.1101, 0.49: 0.1956, 0.50: 0.3568, 0.51: 0.6576, 0.52: 0.6856,
              0.53: 0.7790, 0.54: 0.8745, 0.55: 0.9018, 0.56: 0.8724, 0.57: 0.9104, 0.58: 0.9104,
              0.59: 0.8996, 0.60: 0.9104}
          - <<: *word
            paper: {
              0.35: 0.1795, 0.36: 0.2812, 0.37: 0.3863, 0.38: 0.5250, 0.39: 0.6269, 0.40: 0.6813,
              0.41: 0.7590, 0.42: 0.8291, 0.43: 0.8632, 0.44: 0.8842, 0.45: 0.8953, 0.46: 0.8982,
              0.47: 0.9043, 0.48: 0.9077, 0.49: 0.9079, 0.50: 0.9093, 0.51: 0.9100, 0.52: 0.9097,
              0.53: 0.9100, 0.54: 0.9100, 0.55: 0.9104, 0.56: 0.9104, 0.57: 0.9104, 0.58: 0.9104,
              0.59: 0.9104, 0.60: 0.9104}
          - <<: *bit
            paper: {
              0.35: 0.8265, 0.36: 0.8546, 0.37: 0.8786, 0.38: 0.8964, 0.39: 0.8990, 0.40: 0.9035,
              0.41: 0.9078, 0.42: 0.9086, 0.43: 0.9092, 0.44: 0.9094, 0.45: 0.9098, 0.46: 0.9099,
              0.47: 0.9101, 0.48: 0.9103, 0.49: 0.9103, 0.50: 0.9103, 0.51: 0.9104, 0.52: 0.9103,
              0.53: 0.9104, 0.54: 0.9104, 0.55: 0.9104, 0.56: 0.9104, 0.57: 0.9104, 0.58: 0.9104,
              0.59: 0.9104, 0.60: 0.9104}
      - <<: *sweep
        title: ISOLET, D = 5,000, 32 bits
        where: {experiment: int32, dataset: isolet, model.dimensions: 5000}
        curves: [*none, *word, *bit]
      - <<: *sweep
        title: CARDIO, D = 5,000, 32 bits
        where: {experiment: int32, dataset: cardio10, model.dimensions: 5000}
        curves: [*none, *word, *bit]
      - <<: *sweep
        title: HAR, D = 5,000, 32 bits
        where: {experiment: int32, dataset: har, model.dimensions: 5000}
        curves: [*none, *word, *bit]
      - <<: *sweep
        title: MNIST, D = 5,000, 32 bits
        where: {experiment: int32, dataset: mnist, model.dimensions: 5000}
        curves: [*none, *word, *bit]
  - title: "Zhang et al., Fig. 3: 16-bit words"
    panels:
      - <<: *sweep
        title: ISOLET, D = 10,000, 16 bits
        where: {experiment: int16, dataset: isolet}
        curves:
          - <<: *none
            paper: {
              0.35: 0.0434, 0.36: 0.0618, 0.37: 0.0716, 0.38: 0.1003, 0.39: 0.1906, 0.40: 0.2929,
              0.41: 0.4782, 0.42: 0.6503, 0.43: 0.7641, 0.44: 0.8271, 0.45: 0.8990, 0.46: 0.9262,
              0.47: 0.9320, 0.48: 0.9386, 0.49: 0.9411, 0.50: 0.9427, 0.51: 0.9434, 0.52: 0.9436,
              0.53: 0.9439, 0.54: 0.9441, 0.55: 0.9441, 0.56: 0.9437, 0.57: 0.9442, 0.58: 0.9442,
              0.59: 0.9442, 0.60: 0.9442}
          - <<: *word
            paper: {
              0.35: 0.4122, 0.36: 0.5542, 0.37: 0.6815, 0.38: 0.7945, 0.39: 0.8382, 0.40: 0.8824,
              0.41: 0.9075, 0.42: 0.9309, 0.43: 0.9333, 0.44: 0.9380, 0.45: 0.9413, 0.46: 0.9427,
              0.47: 0.9445, 0.48: 0.9437, 0.49: 0.9440, 0.50: 0.9441, 0.51: 0.9447, 0.52: 0.9443,
              0.53: 0.9442, 0.54: 0.9443, 0.55: 0.9442, 0.56: 0.9443, 0.57: 0.9442, 0.58: 0.9442,
              0.59: 0.9442, 0.60: 0.9442}
          - <<: *bit
            paper: {
              0.35: 0.9037, 0.36: 0.9264, 0.37: 0.9332, 0.38: 0.9371, 0.39: 0.9415, 0.40: 0.9423,
              0.41: 0.9434, 0.42: 0.9440, 0.43: 0.9445, 0.44: 0.9448, 0.45: 0.9445, 0.46: 0.9443,
              0.47: 0.9443, 0.48: 0.9442, 0.49: 0.9442, 0.50: 0.9443, 0.51: 0.9443, 0.52: 0.9442,
              0.53: 0.9442, 0.54: 0.9442, 0.55: 0.9442, 0.56: 0.9442, 0.57: 0.9442, 0.58: 0.9442,
              0.59: 0.9442, 0.60: 0.9442}
      - <<: *sweep
        title: CARDIO, D = 10,000, 16 bits
        where: {experiment: int16, dataset: cardio10}
        curves:
          - <<: *none
            paper: {
              0.35: 0.2315, 0.36: 0.2657, 0.37: 0.2634, 0.38: 0.2667, 0.39: 0.2629, 0.40: 0.2667,
              0.41: 0.2573, 0.42: 0.2592, 0.43: 0.2845, 0.44: 0.2911, 0.45: 0.3131, 0.46: 0.3023,
              0.47: 0.4887, 0.48: 0.6455, 0.49: 0.7380, 0.50: 0.8629, 0.51: 0.8864, 0.52: 0.9047,
              0.53: 0.8878, 0.54: 0.9085, 0.55: 0.9315, 0.56: 0.9343, 0.57: 0.9338, 0.58: 0.9343,
              0.59: 0.9319, 0.60: 0.9343}
          - <<: *word
            paper: {
              0.35: 0.3751, 0.36: 0.5648, 0.37: 0.6394, 0.38: 0.7714, 0.39: 0.7906, 0.40: 0.8296,
              0.41: 0.8681, 0.42: 0.8831, 0.43: 0.9122, 0.44: 0.9117, 0.45: 0.9225, 0.46: 0.9207,
              0.47: 0.9268, 0.48: 0.9291, 0.49: 0.9268, 0.50: 0.9296, 0.51: 0.9329, 0.52: 0.9315,
              0.53: 0.9319, 0.54: 0.9343, 0.55: 0.9324, 0.56: 0.9343, 0.57: 0.9343, 0.58: 0.9343,
              0.59: 0.9338, 0.60: 0.9343}
          - <<: *bit
            paper: {
              0.35: 0.8742, 0.36: 0.8864, 0.37: 0.9052, 0.38: 0.9122, 0.39: 0.9188, 0.40: 0.9230,
              0.41: 0.9268, 0.42: 0.9263, 0.43: 0.9300, 0.44: 0.9291, 0.45: 0.9310, 0.46: 0.9324,
              0.47: 0.9329, 0.48: 0.9319, 0.49: 0.9343, 0.50: 0.9333, 0.51: 0.9343, 0.52: 0.9343,
              0.53: 0.9343, 0.54: 0.9343, 0.55: 0.9343, 0.56: 0.9343, 0.57: 0.9343, 0.58: 0.9343,
              0.59: 0.9343, 0.60: 0.9343}
  - title: "Zhang et al., Figs. 4 and 5: the energy saved"
    text: The 40 nm bars are calibrated.
    panels:
      - {<<: *bars, title: "All data sets, 22 nm", claims: voltage.saving.}
      - {<<: *bars, title: "ISOLET in 16 bits, 22 nm", claims: voltage.22nm.}
      - {<<: *bars, title: "ISOLET in 16 bits, 40 nm", claims: voltage.40nm.}

"""Dot products, biases, thresholds and narrow features, against NumPy."""

import unittest

import numpy as np
from harness import package

hdsim = package()

QUICK = {"goal.fresh_seeds": 0, "trials": 2}
IMAGES = {"synthetic": {"features": 48, "classes": 4, "samples": 300}, "shape": [6, 8]}


def linear_model(rows=5, scale=1.0):
    """Classes of unequal length and a bias that matters, so that the cosine answers otherwise."""
    draw = np.random.default_rng(1)
    queries = draw.normal(size=(200, 30)) * draw.uniform(0.2, 3, (200, 1))
    classes = draw.normal(size=(rows, 30)) * draw.uniform(0.3, 2, (rows, 1))
    bias = draw.normal(size=rows) * 5
    scores = queries @ classes.T + bias
    labels = scores.argmax(1) if rows > 1 else (scores[:, 0] > 0).astype(int)
    return {"classes": classes * scale, "bias": bias * scale, "queries": queries, "labels": labels}


class Linear(unittest.TestCase):
    def test_a_linear_model_gives_its_own_answers(self):
        for model in linear_model(), linear_model(rows=1), linear_model(scale=1e-6):
            exported = hdsim.export({}, model=model)
            np.testing.assert_array_equal(exported["predictions"], model["labels"])
            again = hdsim.export({}, model=exported)
            np.testing.assert_array_equal(again["bias"], exported["bias"])

    def test_the_cosine_says_that_it_drops_the_bias(self):
        with self.assertWarnsRegex(UserWarning, "bias is left out"):
            results = hdsim.run(QUICK | {"model.similarity": "cosine"}, model=linear_model())
        self.assertLess(results.points.accuracy[0], 0.9)

    def test_an_unknown_similarity_is_refused(self):
        with self.assertRaisesRegex(hdsim.InputError, "cosine or dot"):
            hdsim.run({}, model=linear_model() | {"similarity": "euclid"})

    def test_a_bias_beyond_any_dot_product_keeps_the_answers(self):
        signs = np.random.default_rng(2).choice([-1, 1], (104, 16))
        classes, queries = signs[:4], signs[4:]
        bias = np.array([1000, 1004, -1e9, 998])
        labels = (queries @ classes.T + bias).argmax(1)
        model = {"classes": classes, "queries": queries, "bias": bias, "labels": labels}
        exported = hdsim.export({}, model=model)
        np.testing.assert_array_equal(exported["predictions"], labels)
        self.assertLessEqual(abs(exported["bias"]).max(), 17)

    def test_the_engines_agree_under_faults(self):
        sweep = {
            "model.bits": [1, 3, 16],
            "memory.ber": [1e-3, 0.1],
            "memory.protection": ["none", "bit-mask"],
            "memory.faults": ["transient", "permanent"],
            "engine": ["fast", "tlm"],
        }
        points = hdsim.run(QUICK | {"sweep": sweep}, model=linear_model()).points
        self.assertEqual(list(points.predictions_hash[::2]), list(points.predictions_hash[1::2]))
        self.assertGreater(points.predictions_hash.nunique(), 15)
        self.assertGreater(points.accuracy_clean.min(), 0.4)

    def test_a_dot_product_is_learned_and_needs_no_squares(self):
        study = {"dataset": IMAGES, "model": {"dimensions": 200, "margin": 0.1, "epochs": 3}}
        model = hdsim.export(study, settings={"model.similarity": "dot"})
        dots = model["queries"].astype(int) @ model["classes"].T
        np.testing.assert_array_equal(dots.argmax(1), model["predictions"])
        self.assertGreater(np.mean(model["predictions"] == model["labels"]), 0.7)
        sweep = {"model.similarity": ["cosine", "dot"], "engine": ["fast", "tlm"]}
        energy = hdsim.run(QUICK | study | {"sweep": sweep}).energy
        squares = energy.query("module == 'search' and action == 'square'")
        self.assertEqual(set(squares["model.similarity"]), {"cosine"})


class Encoders(unittest.TestCase):
    def test_imported_thresholds_are_applied_and_charged(self):
        for encoder in "locality", "banded", "sparse", "id-level":
            settings = {"model.binarize": True} if encoder == "id-level" else {}
            study = {"dataset": IMAGES, "model": {"encoder": encoder, "dimensions": 40}}
            model = hdsim.export(study, settings=settings)
            plain = hdsim.run(QUICK, model=model).points.on_chip_energy_j[0]
            del model["queries"], model["predictions"]
            model["thresholds"] = np.linspace(-90.5, 90.5, 40)
            self.assertGreater(hdsim.run(QUICK, model=model).points.on_chip_energy_j[0], plain)
            if "projection" in model:
                sums = model["features"].astype(int) @ model["projection"].T
                queries = hdsim.export({}, model=model)["queries"]
                np.testing.assert_array_equal(queries > 0, sums >= model["thresholds"])

    def test_a_patch_is_centred_on_the_training_rows(self):
        images = np.random.default_rng(3).integers(0, 256, (50, 5, 7))
        rows = images, np.arange(50) % 2
        study = {"dataset.feature_bits": 2, "model": {"encoder": "patch", "window": 3}}
        model = hdsim.export(study, train=rows, test=rows, settings={"model.dimensions": 40})
        self.assertEqual(set(model["features"].flat), {-2, -1, 0, 1})
        sums = model["features"].astype(int) @ model["projection"].T
        np.testing.assert_array_equal(model["thresholds"], np.ceil(sums.mean(0)))
        # Dimension 39 has the last of the 15 corners.
        self.assertTrue(model["projection"][39].reshape(5, 7)[2:, 4:].all())

    def test_narrow_features_make_narrow_adders(self):
        study = QUICK | {"dataset": IMAGES, "model": {"encoder": "patch", "window": 4}}
        sweep = {"dataset.feature_bits": [1, 2, 8], "engine": ["fast", "tlm"]}
        results = hdsim.run(study | {"sweep": sweep}, settings={"model.dimensions": 200})
        hashes = results.points.predictions_hash
        self.assertEqual(list(hashes[::2]), list(hashes[1::2]))
        adds = results.energy.query("phase == 'infer' and module == 'encoder' and action == 'add'")
        one, two, eight = adds.groupby("dataset.feature_bits").energy_j.sum()
        self.assertTrue(one < two < eight / 2)

    def test_what_does_not_fit_an_image_is_refused(self):
        for dataset, message in (
            ({"synthetic": IMAGES["synthetic"]}, "give dataset.shape"),
            (IMAGES | {"shape": [7, 7]}, "7 x 7, but a sample has 48"),
            (IMAGES | {"shape": [48]}, "two numbers"),
            (IMAGES | {"shape": [8, 6]}, "an image of 8 x 6"),
            (IMAGES, "12 x 12 does not fit an image of 6 x 8"),
        ):
            with self.assertRaisesRegex(hdsim.InputError, message):
                hdsim.run({"dataset": dataset, "model.encoder": "patch"})


if __name__ == "__main__":
    unittest.main()

"""The paper's equations, one event at a time, with geoopt's ball and plain autograd."""

import geoopt
import torch


def states(config, weights, codes, masks):
    """The start and each later state, and the steps that were taken."""
    ball = geoopt.PoincareBall(torch.tensor(config.curvature, dtype=torch.float64))
    path, steps = [torch.zeros_like(weights["vectors"][0])], []
    for code, mask in zip(codes, masks, strict=False):
        h, e = path[-1], weights["vectors"][code] * mask
        if config.memory == "gated":
            h = weights["gates"][code] * h
        h = ball.mobius_add(h, e) if config.geometry == "hyperbolic" else h + e
        if config.memory != "exact" and h.norm() > config.clip:
            h = h * config.clip / h.norm()
        path.append(h)
        steps.append(e)
    return path, steps


def terms(config, weights, codes, masks):
    ball = geoopt.PoincareBall(torch.tensor(config.curvature, dtype=torch.float64))
    curved = config.geometry == "hyperbolic"
    first, steps = states(config, weights, codes, masks[:, 0])
    second, _ = states(config, weights, codes, masks[:, 1])

    def error(x, y):
        squared = ball.dist2(x, y) if curved else ((x - y) ** 2).sum()
        return squared / len(x) if config.squared_errors == "mean" else squared

    prediction = reconstruction = consistency = 0 * first[1].sum()
    for t, e in enumerate(steps, 1):
        h = first[t]
        if t < len(codes):
            logits = weights["decoder"] @ (ball.logmap0(h) if curved else h) + weights["bias"]
            prediction = prediction - logits.log_softmax(0)[codes[t]]
        if not curved:
            undone = h - e
        else:
            undone = ball.mobius_cosub(h, e) if config.undo == "true" else ball.mobius_add(h, -e)
        reconstruction = reconstruction + error(undone, first[t - 1])
        consistency = consistency + error(h, second[t])
    return torch.stack([prediction, reconstruction, consistency])


def sampled_prediction(config, weights, codes, candidates):
    """The prediction term without dropout, over each target, its rivals and the drawn types."""
    ball = geoopt.PoincareBall(torch.tensor(config.curvature, dtype=torch.float64))
    path, _ = states(config, weights, codes, [1] * len(codes))
    loss = 0
    for t in range(1, len(codes)):
        h = ball.logmap0(path[t]) if config.geometry == "hyperbolic" else path[t]
        hard_negatives = candidates.hard_negatives[codes[t - 1]].tolist()
        logits = {}
        for event in {int(codes[t]), *hard_negatives, *candidates.drawn.tolist()}:
            logits[event] = weights["decoder"][event] @ h + weights["bias"][event]
            if event not in hard_negatives:
                logits[event] = logits[event] - candidates.log_chances[event]
        loss = loss - logits[codes[t]] + torch.stack(list(logits.values())).logsumexp(0)
    return loss

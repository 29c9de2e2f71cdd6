import pytest
import torch

from e2v_core.events.adam import Adam, one_cycle


@pytest.mark.parametrize("decay", [0.0, 0.3])
def test_adam_takes_the_steps_of_torchs_adamw(decay):
    generator = torch.Generator().manual_seed(0)
    start, target = torch.randn(2, 2, 5, 3, generator=generator, dtype=torch.float64)
    ours, theirs = ([weight.clone().requires_grad_() for weight in start] for _ in range(2))
    rates = [0.05, 0.2]
    decays = [decay, 0.0]
    adam = Adam(ours, rates, decays)
    groups = [
        {"params": [weight], "lr": rate, "weight_decay": own_decay}
        for weight, rate, own_decay in zip(theirs, rates, decays, strict=True)
    ]
    twin = torch.optim.AdamW(groups, betas=(0.9, 0.99), eps=1e-9)

    def loss(weights):
        return (torch.stack(weights) - target).cosh().sum()

    for step in range(1, 61):
        pace = one_cycle(step / 60)
        adam.step(torch.autograd.grad(loss(ours), ours), pace)
        for group, rate in zip(twin.param_groups, rates, strict=True):
            group["lr"] = pace * rate
        twin.zero_grad()
        loss(theirs).backward()
        twin.step()
        assert torch.allclose(torch.stack(ours), torch.stack(theirs), atol=1e-6)
    assert (torch.stack(ours) - start).abs().mean() > 0.3

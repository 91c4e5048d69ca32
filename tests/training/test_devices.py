import os
import socket
import subprocess
import sys
from pathlib import Path

import numpy as np

from fontwright.model.model import Model


def test_two_processes_on_loopback_train_one_model(packing, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2"]
    address = ["--master-addr=127.0.0.1", f"--master-port={port}"]
    script = Path(__file__).with_name("two_processes.py")
    environment = os.environ | {"OMP_NUM_THREADS": "1", "GLOO_SOCKET_IFNAME": socket.if_indextoname(1)}
    subprocess.run([*torchrun, *address, script, packing[0], tmp_path], env=environment, check=True, timeout=300)

    first, second = (np.load(tmp_path / f"{rank}.npz") for rank in range(2))
    assert first["stepped"].tolist() == second["stepped"].tolist() == [-4, -0.5, -0.5, -1]
    assert first["first draw"] != second["first draw"]
    for stage in ("train_decoder", "train_layout", "train_gan"):
        assert np.array_equal(first[stage], second[stage])
    assert "calm" in Model(tmp_path / "run" / "model.safetensors").description.offered

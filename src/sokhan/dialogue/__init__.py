"""The turn: observations, trackers, policies and episodes, as pure functions of arrays.

Every array has calls on its last axis, so that one line of code serves one live call or a thousand simulated ones.
"""

import jax
import platformdirs

# Compiling takes seconds, so keep what was compiled. JAX_COMPILATION_CACHE_DIR moves it.
if jax.config.values["jax_compilation_cache_dir"] is None:
    jax.config.update("jax_compilation_cache_dir", str(platformdirs.user_cache_path("sokhan") / "compiled"))
# Handing one call's turn to another thread would cost more than running it.
jax.config.update("jax_cpu_enable_async_dispatch", False)
jax.config.update("jax_persistent_cache_min_compile_time_secs", 0)

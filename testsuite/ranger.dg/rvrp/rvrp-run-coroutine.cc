/* Memory may change while a coroutine is suspended. */
/* { dg-do run } */
/* { dg-options "-O2 -std=c++20" } */
/* { dg-verify } */
#include <coroutine>
#include <cstdlib>

struct task {
    struct promise_type {
        task get_return_object()
        {
            return {std::coroutine_handle<promise_type>::from_promise(*this)};
        }
        std::suspend_never initial_suspend() { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() { abort(); }
    };
    std::coroutine_handle<promise_type> handle;
};

static int mode, changes;
static int *exposed;

static task watch(int rounds)
{
    for (int i = 0; i < rounds; i++) {
        int own = 1;
        exposed = &own;
        mode = 1;
        co_await std::suspend_always();
        changes += (mode > 1) + 10 * (own > 1);
    }
}

int main()
{
    const task running = watch(4);
    for (int i = 0; !running.handle.done(); i++) {
        mode = i;
        *exposed = i + 1;
        running.handle.resume();
    }
    running.handle.destroy();
    return changes != 32;
}

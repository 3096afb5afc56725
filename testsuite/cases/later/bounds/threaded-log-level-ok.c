/* flags: -Wall */
/* Safe: a queue's class is below 4; the helper's test serves other callers. */
void log_unknown(void);
void log_class(int kind);

struct queue { int kind; };
int served[4];

static inline void trace(int kind)
{
  if (kind > 15)
    log_unknown();
  else
    log_class(kind);
}

void serve(const struct queue *queue)
{
  int kind = queue->kind;
  trace(kind);
  served[kind]++;
  trace(kind);
}

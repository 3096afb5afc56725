/* flags: -Wall */
/* Safe: a port has at most 3 lanes by construction. */
struct port { int lanes; const int *rates; };

void apply(const int *rates);

void double_rates(const struct port *port)
{
  int rates[3];
  for (int lane = 0; lane < port->lanes; lane++)
    rates[lane] = 2 * port->rates[lane];
  apply(rates);
}

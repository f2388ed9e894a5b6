import { PageObject } from './page-object';
import { TicketsPage } from './tickets-page';

/**
 * The header and menus that most screens have.
 *
 * @component navigation
 */
export class NavigationComponent extends PageObject {
  readonly ticketsLink = this.page.getByRole('navigation').getByRole('link', { name: 'Tickets', exact: true });

  async openTickets(): Promise<TicketsPage> {
    await this.ticketsLink.click();
    return new TicketsPage(this.page);
  }
}

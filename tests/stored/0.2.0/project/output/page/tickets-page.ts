import type { Locator } from '@playwright/test';
import { AddTicketPage } from './add-ticket-page';
import { AreYouSurePage } from './are-you-sure-page';
import { NavigationComponent } from './navigation-component';
import { PageObject } from './page-object';
import { cellOf, rowsOf } from './support/tables';
import { TicketDetailsPage } from './ticket-details-page';

/**
 * Tickets (/tickets)
 *
 * @screen tickets
 */
export class TicketsPage extends PageObject {
  readonly navigation = new NavigationComponent(this.page);
  readonly heading = this.page.getByRole('heading', { level: 1 });
  readonly newTicketLink = this.page.getByRole('link', { name: 'New ticket', exact: true });
  readonly actionSelect = this.page.getByRole('combobox', { name: 'Action', exact: true });
  readonly goButton = this.page.getByRole('button', { name: 'Go', exact: true });
  readonly rows = rowsOf(this.page.getByRole('table'));

  async goto(): Promise<void> {
    await this.page.goto('/tickets');
  }

  row(name: string): Locator {
    return this.page.getByRole('row').filter({ has: this.page.getByText(name, { exact: true }) });
  }

  rowCheckbox(name: string): Locator {
    return this.row(name).getByRole('checkbox');
  }

  ticketLink(name: string): Locator {
    return this.row(name).getByRole('link', { name, exact: true });
  }

  /** The cell under a header, in the row that has this text or this index. */
  cell(row: string | number, column: string): Locator {
    return cellOf(this.rows, row, column);
  }

  async add(): Promise<AddTicketPage> {
    await this.newTicketLink.click();
    return new AddTicketPage(this.page);
  }

  async go(): Promise<AreYouSurePage> {
    await this.goButton.click();
    return new AreYouSurePage(this.page);
  }

  async open(name: string): Promise<TicketDetailsPage> {
    await this.ticketLink(name).click();
    return new TicketDetailsPage(this.page);
  }
}

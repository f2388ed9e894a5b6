import { NavigationComponent } from './navigation-component';
import { PageObject } from './page-object';
import { setField } from './support/fields';
import { TicketsPage } from './tickets-page';

/**
 * New ticket (/tickets/new)
 *
 * @screen tickets-new
 */
export class AddTicketPage extends PageObject {
  readonly navigation = new NavigationComponent(this.page);
  readonly heading = this.page.getByRole('heading', { level: 1 });
  readonly titleInput = this.page.getByRole('textbox', { name: 'Title', exact: true });
  readonly saveButton = this.page.getByRole('button', { name: 'Save', exact: true });

  async goto(): Promise<void> {
    await this.page.goto('/tickets/new');
  }

  async fill(values: {
    title?: string;
  }): Promise<void> {
    await setField(this.titleInput, values.title);
  }

  async save(): Promise<TicketsPage> {
    await this.saveButton.click();
    return new TicketsPage(this.page);
  }
}
